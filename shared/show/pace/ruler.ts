/** The room that rows have. An output gives a new one whenever that changes. */
export interface Ruler {
  width: number;
  /** How many rows show at once. */
  rows: number;
  centred: boolean;
  /** The width of each text, in the unit of `width`. */
  measure(texts: string[]): number[];
}
