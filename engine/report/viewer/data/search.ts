// The search that all lists share: every word must occur, in any case and order.

export const wordsOf = (query = ""): string[] => query.toLowerCase().split(/\s+/).filter(Boolean);

export function holdsAll(text: string, words: string[]): boolean {
  const lower = text.toLowerCase();
  return words.every((word) => lower.includes(word));
}

export const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b);
