/** The shape of railway track: two rails and their sleepers, along any line. */

/** Where a track lies across the picture, at each distance along it. */
export type Course = (along: number) => number;

/** How far along a stretch its switch lies. */
export const switchAt = 14;

/** How far from the edge the main line runs. */
export const mainLine = 16;

export const halfGauge = 3.5;
export const halfSleeper = 7;
export const sleeperSpacing = 9;

/** A course that leaves the main line, runs beside it, and rejoins it. */
export function bypass(main: number, offset: number, length: number): Course {
  const curve = Math.min(110, length / 2 - switchAt);
  return (along) => {
    const t = Math.min(1, Math.max(0, (Math.min(along, length - along) - switchAt) / curve));
    return main + offset * t * t * (3 - 2 * t);
  };
}

/** SVG paths of a course from one distance to another, running left to right. */
export function lay(course: Course, from: number, to: number) {
  const beside = (along: number, offset: number) => {
    const angle = Math.atan(course(along + 0.5) - course(along - 0.5));
    return `${(along - offset * Math.sin(angle)).toFixed(1)} ${(course(along) + offset * Math.cos(angle)).toFixed(1)}`;
  };
  const sleepers = Math.max(1, Math.round((to - from) / sleeperSpacing));
  const step = (to - from) / sleepers;
  const railPoints = Array.from({ length: sleepers * 2 + 1 }, (_, i) => from + (i * step) / 2);
  const sleeperPoints = railPoints.filter((_, i) => i % 2 === 1);
  return {
    rails: [-halfGauge, halfGauge].map((side) => `M${railPoints.map((at) => beside(at, side)).join("L")}`).join(""),
    sleepers: sleeperPoints.map((at) => `M${beside(at, -halfSleeper)}L${beside(at, halfSleeper)}`).join(""),
  };
}
