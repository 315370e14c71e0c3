/**
 * The types of what the host sends and takes. They mirror `web/messages.py`, `views/blocks.py` and
 * `views/forms.py`, which explain each field. A field that holds its default is left out.
 *
 * @typedef {string | number | boolean} Entered
 * @typedef {[chance: number, label: string, tone: string]} Share
 * @typedef {{text: string, bold?: boolean, italic?: boolean}} Span
 * @typedef {{spans: Span[], kind?: string, marker?: string, depth?: number}} Paragraph
 */

/**
 * @typedef {{key: string, name?: string, label?: string, help?: string, topic?: string,
 *   enabled?: boolean}} BasePart
 * @typedef {BasePart & {kind: "TextField", value: string, placeholder?: string, lines?: number,
 *   short?: boolean}} TextField
 * @typedef {BasePart & {kind: "NumberField", value: number | null, text: string, low: number,
 *   high: number, problem?: string}} NumberField
 * @typedef {BasePart & {kind: "CheckboxField", value: boolean, text: string,
 *   toggle?: boolean}} CheckboxField
 * @typedef {{key: string, label: string, detail?: string, ticked?: boolean | null}} Option
 * @typedef {BasePart & {kind: "ChoiceField", value: string, options: Option[],
 *   style?: string}} ChoiceField
 * @typedef {BasePart & {kind: "Picture" | "PictureField", value: string}} PicturePart
 * @typedef {BasePart & {kind: "Note", text: string, style?: string, tone?: string, wrap?: boolean,
 *   paragraphs?: Paragraph[]}} Note
 * @typedef {BasePart & {kind: "Odds", shares: Share[], chart?: boolean}} Odds
 * @typedef {BasePart & {kind: "Button", style?: string}} Button
 * @typedef {{kind: "Group", key: string, name?: string, label?: string, topic?: string,
 *   enabled?: boolean, layout: string, parts: Part[], shares?: number[], framed?: boolean}} Group
 * @typedef {TextField | NumberField | CheckboxField | ChoiceField | PicturePart | Note | Odds
 *   | Button | Group} Part
 * @typedef {{title: string, intro: string, topic: string, body: Group, buttons: Button[],
 *   focus: string, select: boolean, problem: string}} Form
 */

/**
 * @typedef {{kind: "Text", key: string, text: string, value?: string, style?: string,
 *   tone?: string, mark?: string}} TextBlock
 * @typedef {{kind: "Prose", key: string, paragraphs: Paragraph[]}} Prose
 * @typedef {{kind: "Picture", key: string, url: string, description: string}} Picture
 * @typedef {{kind: "Download", key: string, url: string, name: string, detail?: string}} Download
 * @typedef {{kind: "Chances", key: string, shares: Share[]}} Chances
 * @typedef {{kind: "Buttons", key: string, buttons: Button[], layout?: string}} Buttons
 * @typedef {{kind: "Row", key: string, title: string, detail?: string, value?: string,
 *   tone?: string, mark?: string, button?: Button, opens?: Button}} Row
 * @typedef {{filled?: boolean, mark?: string, is_next?: boolean}} Box
 * @typedef {{kind: "Meter", key: string, title: string, number: string, description: string,
 *   boxes?: Box[], pips?: Box[], note?: string, tone?: string, opens?: Button}} Meter
 * @typedef {{figure: string, label: string, button: Button, detail?: string, tone?: string}} Tile
 * @typedef {{kind: "Tiles", key: string, tiles: Tile[]}} Tiles
 * @typedef {{kind: "FormBlock", key: string, form: Form}} FormBlock
 * @typedef {{kind: "Panel", key: string, blocks: Block[], title?: string, tone?: string,
 *   folded?: boolean}} Panel
 * @typedef {TextBlock | Prose | Picture | Download | Chances | Buttons | Row | Meter | Tiles
 *   | FormBlock | Panel} Block
 */

/**
 * @typedef {{title: string, detail?: string, tone?: string, badge?: string, portrait?: string,
 *   buttons?: Button[]}} Header
 * @typedef {{key: string, title: string, news?: number}} Tab
 * @typedef {{key: string, title: string, blocks: Block[], close?: string,
 *   is_unasked?: boolean, scroll_to?: string}} Dialog
 * @typedef {{kind: "Screen", done: number, game?: string | null, header?: Header | null,
 *   notices?: Block[] | null, tabs?: Tab[] | null, pages?: Record<string, Block[]>,
 *   result?: Block[] | null, dialogs?: Dialog[] | null, message?: string}} Screen
 * @typedef {{kind: "Tap", number: number, form: string, entries: Record<string, Entered>,
 *   press: string, at: number}} Tap
 */

/**
 * What drawn blocks need of the page that they are on. `form` is a `FormBlock`'s key, or "".
 *
 * @typedef {object} Controls
 * @property {(form: string, key: string) => void} press
 * @property {(form: string, key: string, value: Entered) => void} enter
 * @property {(form: string, key: string) => boolean} isPressed Whether the host has yet to answer.
 * @property {(form: string, key: string) => Entered | undefined} entered What the host has yet to
 *   take from a field. It is shown in place of the host's value.
 * @property {(text: string) => void} say
 * @property {(picture: {url: string, description: string}) => void} enlarge
 */

export {};
