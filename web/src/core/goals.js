import { get } from "./api.js";

/** The United Nations' colours for goals 1 to 17. */
const COLORS = `#e5243b #dda63a #4c9f38 #c5192d #ff3a21 #26bde2 #fcc30b #a21942 #fd6925
  #dd1367 #fd9d24 #bf8b2e #3f7e44 #0a97d9 #56c02b #00689d #19486a`.split(/\s+/);

/** Filled before any view is drawn. @type {(Schema["GoalInfo"] & {color: string})[]} */
export let goals = [];

/** Likewise. @type {Schema["ThemeInfo"][]} */
export let themes = [];

export async function loadGoals() {
  if (goals.length) return;
  const [allGoals, allThemes] = await Promise.all([get("/goals"), get("/themes")]);
  themes = allThemes.items;
  goals = allGoals.items.map((goal) => ({ ...goal, color: COLORS[goal.goal - 1] }));
}

/** @param {number | string} number */
export const goalOf = (number) => goals[Number(number) - 1];
