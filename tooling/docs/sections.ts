/** Puts each text between its <!-- generated:NAME --> and the next <!-- /generated -->. */
export function fillSections(page: string, texts: Record<string, string>): string {
  return Object.entries(texts).reduce((filled, [name, text]) => {
    const section = new RegExp(`(<!-- generated:${name} -->)[^]*?(<!-- /generated -->)`);
    if (!section.test(filled)) throw new Error(`"${page.split("\n", 1)[0]}" has no place for "${name}".`);
    return filled.replace(section, (_, start: string, end: string) => `${start}\n${text}\n${end}`);
  }, page);
}
