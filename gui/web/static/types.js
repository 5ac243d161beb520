// What the computer sends. `gui/web/showing/page.py` describes each field.

/** @typedef {{id: string, label: string, picture: string, note: string, selected: boolean, question: string, role: string}} Button */
/** @typedef {[picture: string, x: number, y: number, side: number, opacity: number, growth: number]} Sprite */
/** @typedef {[left: number, top: number, right: number, bottom: number]} Box */
/** @typedef {{sprites: Sprite[], box: Box}} Figure */
/** @typedef {{text: string, role: string, picture: string, note: string, value: string, id: string, buttons: Button[], figure: ?Figure}} Row */
/** @typedef {{id: string, label: string, x: number, y: number, is_cell: boolean}} Aim */
/** @typedef {{sprites: Sprite[], box: Box, aims: Aim[], focus: ?Box, turning: ?Aim}} Board */
/** @typedef {{colour: string, score: number}} Team */
/** @typedef {{name: string, colour: string, picture: string, score: number, followers: number, deciding: boolean, is_you: boolean, status: string, team: ?Team}} Player */
/** @typedef {{seconds: number, running: boolean}} Clock */
/** @typedef {{heading: string, detail: string, picture: string, rule: ?Button}} Prompt */
/** @typedef {{name: string, most_letters: number, colours: Button[], submit: string}} Form */
/** @typedef {{title: string, rows: Row[], close: string}} Sheet */
/**
 * @typedef {{prompt: Prompt, your_turn: boolean, calls: number, form: ?Form, rows: Row[], board: ?Board,
 *   players: Player[], tiles_left: string, clock: ?Clock, notices: Row[], stage: ?Row, choices: Button[],
 *   handles: Record<string, Button>, tools: Record<string, Button>, caption: ?Row, sheet: ?Sheet}} Page
 */

/**
 * Why the page is not shown the table. `until` is what makes it try again: "time", "tap" or "never".
 * @typedef {{text: string, until: string}} Refusal
 */
/**
 * @typedef {{words?: Record<string, string>, own_token?: string, refusal?: Refusal, page?: Partial<Page>,
 *   toasts?: Row[], answers?: number}} Message
 */

export {};
