/** Computes the SVG paths of a railway track, which is two rails and their sleepers, along any curve. */

/** Gives a track's sideways position for each distance along it. */
export type Curve = (along: number) => number;

/** The distance from the start of a segment to its switch, in pixels. */
export const switchAt = 14;

/** The distance from the edge of the drawing to the main line, in pixels. */
export const mainLine = 16;

export const halfGauge = 3.5;
export const halfSleeper = 7;
export const sleeperSpacing = 9;

/** Returns a curve that leaves the main line, runs beside it, and rejoins it. */
export function bypass(main: number, offset: number, length: number): Curve {
  const bendLength = Math.min(110, length / 2 - switchAt);
  return (along) => {
    const t = Math.min(1, Math.max(0, (Math.min(along, length - along) - switchAt) / bendLength));
    return main + offset * t * t * (3 - 2 * t);
  };
}

/** Returns the SVG paths of the rails and sleepers between two distances along a curve, from left to right. */
export function railPaths(curve: Curve, from: number, to: number) {
  const beside = (along: number, offset: number) => {
    const angle = Math.atan(curve(along + 0.5) - curve(along - 0.5));
    return `${(along - offset * Math.sin(angle)).toFixed(1)} ${(curve(along) + offset * Math.cos(angle)).toFixed(1)}`;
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
