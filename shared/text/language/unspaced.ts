// The scripts that put no space between words. Each list goes inside a regular expression's brackets.

export const CHINESE_AND_JAPANESE = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Bopomofo}`;
export const SOUTHEAST_ASIAN = String.raw`\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;

/** Unicode gives no script to `ー` or its half-width `ｰ`, which lengthen a Japanese vowel. */
export const UNSPACED_SCRIPTS = `${CHINESE_AND_JAPANESE}ーｰ${SOUTHEAST_ASIAN}`;
