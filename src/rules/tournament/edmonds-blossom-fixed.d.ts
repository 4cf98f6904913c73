declare module "edmonds-blossom-fixed" {
  /** Each vertex's partner in a matching of the greatest weight, or -1. Vertices are numbered from 0. */
  export default function blossom(
    edges: [from: number, to: number, weight: number][],
    maxCardinality: boolean,
  ): number[];
}
