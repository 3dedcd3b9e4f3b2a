/** A long list of names, written without a quote and a comma for each. */
export const wordSet = (text: string) => new Set(text.trim().split(/\s+/));
