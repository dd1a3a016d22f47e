export const format = (seconds: number): string => seconds.toFixed(0);
