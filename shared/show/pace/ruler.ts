/** The room that rows have. An output makes a new ruler whenever that changes. */
export interface Ruler {
  width: number;
  /** How many rows show at once. */
  rows: number;
  centred: boolean;
  /** The width of each text, in the unit of `width`. */
  measure(texts: string[]): number[];
}
