// A stage's standings, worked out from paper slips and the manual's rules alone.

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * Each player's figures, best first. A round is a list of slips, and a slip lists `{name, cards}` for those who played.
 * Tables are meant for four, and no two counts on a slip are equal.
 */
export function recount(names, rounds) {
  const played = (name) =>
    rounds.flat().flatMap((slip) => {
      const own = slip.find((line) => line.name === name);
      return own ? [{ own, others: slip.filter((line) => line !== own) }] : [];
    });
  const beaten = ({ own, others }) => others.filter(({ cards }) => cards < own.cards).length / others.length;
  const pointsOf = (name) => sum(played(name).map(beaten));
  const lines = names.map((name) => {
    const tables = played(name);
    const met = tables.flatMap(({ others }) => others.map((other) => pointsOf(other.name)));
    const shares = tables.map(({ own, others }) => own.cards / sum([own, ...others].map(({ cards }) => cards)));
    const figures = [
      pointsOf(name),
      tables.filter((table) => beaten(table) === 1).length,
      sum(met) / (met.length + 3 * (rounds.length - tables.length)),
      (100 * sum(shares)) / rounds.length,
    ];
    return { name, figures };
  });
  const gaps = (a, b) => a.figures.map((figure, index) => b.figures[index] - figure);
  return lines.sort((a, b) => gaps(a, b).find((gap) => Math.abs(gap) > 1e-9) ?? 0);
}
