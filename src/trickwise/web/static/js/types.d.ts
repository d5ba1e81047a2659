// The shapes that the pages share. Only the type checker reads this file.

import type { Problem } from "./api.js";
import type { Model } from "./state/model.js";

/** A question: what each box of a form holds. It is replaced, and never changed in place. */
export type Values = Readonly<Record<string, string>>;

/** A question as the server takes it. */
export interface Query {
  route: string;
  body: object;
  /** The rest of the body, which decides the deals. Only a query that has it takes a seed. */
  deals?: { seed?: string | number; [key: string]: unknown };
  /** A file to send as it is. `id` tells one file from another. */
  upload?: { content: string | Blob; id?: string };
}

export interface Field {
  key: string;
  label: string;
  size?: "half" | "wide" | "grows";
  kind?: "number" | "lines" | "wraps";
  /** By value, for a list to choose from. The first applies while the value is empty. */
  choices?: Values;
  /** Lists, by heading, of texts that can be picked instead of typed. */
  suggestions?: Record<string, Values>;
  /** Shown in the empty box. */
  hint?: string;
  /** Shown under the box. */
  note?: string;
  needed?: boolean;
  least?: number;
  most?: number;
  /** What the server calls it in an error, if not by its key. */
  aliases?: string[];
  /** Whether it applies. */
  when?: (question: Values) => boolean;
}

/** A problem in the player's words. `place` names the box or the part of the form at fault. */
export interface Fault {
  place: string | null;
  label: string;
  message: string;
  /** The text that could not be read, and where in it. */
  quote?: { text: string; position: number };
}

interface Listed {
  /** Its name in the address. */
  id: string;
  title: string;
  intro: string;
}

export interface TextPage extends Listed {
  content: () => Child;
}

/** A form and its answer. The members after `draw` are for the few pages that need them. */
export interface Page extends Listed {
  /** The page opens with the first. */
  examples: Record<string, Values>;
  fields: Field[];
  /** The button's label. Without one, the page answers as the player types. */
  action?: string;
  seats?: {
    when?: (question: Values) => boolean;
    /** Whether hands typed on another page follow the player to this one, and from it. */
    takes: boolean;
    gives: boolean;
    /** Who holds "Your hand": our next to call, or the leader once the auction is taken as over. */
    mine?: "next" | "leader";
    /** The vulnerability goes with the hands between two pages that score them. */
    isScored?: boolean;
    types?: (question: Values) => Values;
  };
  /** Throws a `Problem` if the question cannot be asked yet. */
  query(question: Values): Query;
  /** What a download holds, for its name. */
  subject(question: Values): string;
  draw(answer: Answer, model: Model): Child;

  /** The keys of the fields that a first question needs. The others are then under "More". */
  essential?: string[];
  /** The keys that an example leaves as they are. */
  keeps?: string[];
  /** Further controls, under the fields. */
  controls?(model: Model): Child;
  /** In place of the usual seats and fields. */
  form?(model: Model): Child;
  /** The further changes that an edit brings with it. */
  amend?(changes: Values, question: Values): Values | undefined;
  /** Changes that the server must work out before the question can be asked. */
  prepare?(question: Values, signal: AbortSignal): Promise<Values>;
  /** Places and words a problem that the fields alone cannot. */
  blame?(problem: Problem, question: Values): Fault | undefined;
  toLink?(question: Values): Values;
  /** `saved` is the id of the saved work that was at this address, if the player has come back. */
  fromLink?(values: Values, saved?: string): Values;
  /** The question to begin with, if not the first example. */
  first?(): Values | undefined;
  /** Called once, to tie the model to the page's own saved work. */
  attach?(model: Model): void;
}

export interface Drawing {
  tag: string;
  attributes: Record<string, unknown>;
  children: (Drawing | string)[];
}
export type Child = Drawing | string | false | null | undefined | Child[];

// What the server sends.

export interface Progress {
  stage: string;
  done: number;
  total: number;
  seconds_left: number | null;
}

export type Cell = string | { value: string; error: string };

export interface Table {
  key?: string;
  title?: string;
  columns: string[];
  rows: Cell[][];
  labels: number;
  emphasis?: Record<number, string>;
  line_before?: number | null;
  note?: string;
  detail?: boolean;
}

/** A Plotly figure, whose schema is Plotly's own. */
// biome-ignore lint/suspicious/noExplicitAny: Plotly's types are not installed.
export type Figure = { data: Record<string, any>[]; layout: Record<string, any> };

export interface View {
  verdict?: string;
  /** The sizes of a longer run, if that could settle it. */
  more?: Values | null;
  headline: string;
  context: string[];
  tables: Table[];
  brief_tables?: Table[];
  notes: string[];
  charts: Record<string, Figure>;
  /** The title of each board, and a sentence on it. */
  captions?: [string, string][];
  has_play?: boolean;
}

export interface WalkedNode {
  ends_in: { contract: string }[];
  label: string;
  english: string | null;
  contract: string | null;
  deals: number;
  share_of_parent: number;
  share: number;
  score: number;
  score_se: number | null;
  make: number | null;
  their_make: number | null;
  played: number;
  their_played: number;
  contribution: number;
  branches: WalkedNode[];
  hint: string | null;
}

export interface Board {
  board: string;
  dealer: string;
  deal: string;
  vul: string;
  tricks: Record<string, Record<string, number>>;
  par: { contracts: string[] } | null;
}

export interface Mistake {
  trick: number;
  /** Its place in the play, from 1. */
  number: number;
  player: string;
  card: string;
  cost: number;
  better: string[];
  decisive: boolean;
}

export interface ReviewedBoard {
  board: string;
  room: string | null;
  deal: string;
  dealer: string;
  vul: string;
  players: Values;
  auction: string[];
  /** The auction with its alerts and explanations. */
  explained: string;
  contract: string | null;
  played: string[];
  tricks: number[];
  errors: Mistake[];
  result: number | null;
}

/** Seats are letters, and cards are such as SK. */
export interface Position {
  played: string;
  hands: Record<string, string[]>;
  /** The trick in progress, or else the one just finished. */
  trick: Values;
  is_trick_over: boolean;
  turn: string | null;
  /** The hands that the player on turn can see. */
  in_view: string[];
  roles: Values;
  /** Declarer's tricks in all, after each legal card. */
  cards: Record<string, number>;
  best: string[];
  words: string;
  outlook: string;
}

export interface Answer {
  id: string;
  view: View;
  warnings: string[];
  run?: string;
  seed?: number | string | null;
  deals?: number;
  options?: { tree: WalkedNode }[];
  at_table?: Pick<Answer, "options">;
  boards?: Board[];
  dealt?: { title: string; deal: string; hcp: number[] }[];
  /** A file, in base 64. */
  content?: string;
}

export interface Reading {
  english: string;
  brief: string;
  holdings?: string[] | null;
  /** The points, shape and so on of a whole hand. */
  points?: number | null;
  shape?: string | null;
  losers?: number | null;
  warnings: string[];
}

export interface Bidding {
  headline: string;
  /** Every call in turn. The opponents' are in brackets, if any were. */
  written: string[];
  turn: "north" | "east" | "south" | "west" | null;
  /** Our next to call. */
  ours: string;
  legal: string[];
  /** The seat, the call and its meaning. */
  calls: [string, string, string][];
  /** By seat. */
  texts: Values;
  leader: string | null;
  notes: string[];
}

export interface PlayedDeal {
  deal: string;
  hcp: number[];
  outcomes: string[][];
}

/** An option or a branch, as in a study file. */
export interface Plan {
  name?: string;
  seat?: string;
  when?: string;
  contract?: string;
  branches?: Plan[];
}

export interface Study {
  name?: string;
  why?: string;
  options: Plan[];
  seats?: Values;
  auction?: string;
  dealer?: string;
  system?: string;
  ew_system?: string;
  where?: string;
  types?: Values;
  vul?: string;
  side?: string;
  deals?: number | string;
  seed?: number | string;
}

export interface HelpEntry {
  form: string;
  meaning: string;
  example: string;
  use: string;
  reading: string;
}

export interface Catalogue {
  version: string;
  /** The name of the model of bidding. */
  model: string;
  engines: string[];
  /** The address of the licences of what the site bundles. The server bundles nothing. */
  licences?: string;
  tables: Values;
  lessons: { name: string; title: string; question: string; examples: string[] }[];
  language: { title: string; introduction: string; entries: HelpEntry[] }[];
}
