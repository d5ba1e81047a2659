"""Fair deals: every deal that matches a setting is equally likely, however rare the setting."""
