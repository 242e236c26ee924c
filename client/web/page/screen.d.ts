// The shapes in worker/screen.py and present/zones.py, which say what each field means.

export interface Button {
  id: string;
  label: string;
  weight: string;
  key: string;
  about: string;
}
export interface Input {
  id: string;
  label: string;
  value: string;
  help: string;
  choices: [string, string][];
  span: [number, number] | null;
}
export interface Sheet {
  title: string;
  paragraphs: string[];
  terms: [string, string][];
  inputs: Input[];
  buttons: Button[];
  close: string;
}
export interface Face {
  index: string;
  suit: string;
  ink: string;
  pips: number;
  name: string;
}
export interface Piece {
  id: string;
  face: Face | null;
  emphasis: string;
  label: string;
}

interface AnyZone {
  label: string;
  owner: number | null;
  tone: string;
  optional: boolean;
}
interface CardZone extends AnyZone {
  id: string;
  places: number;
}
export interface Stack extends CardZone {
  kind: "stack";
  count: number;
  showing: Piece[];
  across: Piece | null;
}
export interface Row extends CardZone {
  kind: "row";
  cards: (Piece | null)[];
  spread: string;
}
export interface Pairs extends CardZone {
  kind: "pairs";
  pairs: [Piece, Piece | null][];
}
export interface Words extends AnyZone {
  kind: "banner" | "note";
}
export interface Meter extends AnyZone {
  kind: "meter";
  value: number;
  against: number;
  goal: number;
  total: number;
}
export interface Scale extends AnyZone {
  kind: "scale";
  steps: string[];
  lit: string[];
}
export type Zone = Stack | Row | Pairs | Words | Meter | Scale;

export interface Seat {
  seat: number;
  name: string;
  about: string;
  warning: string;
  browser: boolean;
  remark: string;
  badge: { cards: number; note: string; score: string; out: boolean };
  awaited: boolean;
  won: boolean;
  shout: boolean;
}
export interface HeldCard {
  id: string;
  key: string;
  face: Face | null;
  label: string;
  state: string;
}
export interface Journey {
  source: string;
  target: string;
  face: Face | null;
}
export interface Countdown {
  id: string;
  left: number;
  bar: boolean;
}
export interface Thread {
  seat: number;
  place: number;
  sizes: number[];
  deeds: (string | null)[];
  summary: string;
}
export interface Story {
  threads: Thread[];
  highlights: { title: string; text: string }[];
  legend: Record<string, string>;
  note: string;
}
export interface Ending {
  title: string;
  won: boolean;
  text: string;
  scores: string[][];
  story: Story | null;
  next_game: string;
  digest: string;
}

export interface Waiting {
  kind: "waiting";
  text: string;
  buttons: Button[];
}
export interface Menu {
  kind: "menu";
  heading: string;
  games: Button[];
  footnote: string;
}
export interface Person {
  name: string;
  notes: string;
  away: boolean;
  remove: Button | null;
}
export interface Lobby {
  kind: "lobby";
  headings: Record<string, string>;
  link: string;
  onlookers: string;
  people: Person[];
  people_inputs: Input[];
  people_buttons: Button[];
  game: string;
  blurb: string;
  terms: [string, string][];
  inputs: Input[];
  advice: string;
  buttons: Button[];
}
export interface Table {
  kind: "table";
  game: number;
  moment: number;
  turn: number;
  brisk: boolean;
  seats: Seat[];
  zones: Zone[];
  hands_laid_out: boolean;
  journeys: Journey[];
  hand: HeldCard[];
  footnote: string;
  sentences: string[];
  log: string[];
  question: string;
  countdown: Countdown | null;
  buttons: Button[];
  extras: Record<string, Button>;
  ending: Ending | null;
}
export interface Talk {
  lines: [string, string][];
  heard: number;
  say: string;
  reactions: Button[];
}
export interface Whole {
  title: string;
  tools: Record<string, Button>;
  alert: string;
  toast: [number, string, boolean];
  body: Waiting | Menu | Lobby | Table;
  talk: Talk | null;
  sheet: Sheet | null;
}
