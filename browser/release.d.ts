declare const RELEASE: { name: string; page: string; digests: Record<string, string> };
