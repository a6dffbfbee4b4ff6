export function findElement<T extends HTMLElement = HTMLElement>(selector: string): T {
  const found = document.querySelector<T>(selector);
  if (!found) throw new Error(`reader.html has no ${selector}`);
  return found;
}
