"""What was asked about the hands. The command, requests, files and Python share one definition."""
