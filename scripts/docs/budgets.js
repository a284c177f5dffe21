// A reader's commands take minutes or hours. These changes make each take seconds, and still do all of its work once.

/** What is added to a command that matches. A later flag overrides an earlier one. */
const FLAGS = [
  // Every stage trains for one iteration, which no gate would pass.
  [/touchline train /, '--set steps=1 --set minSteps=0 --set gate=none --workers 1'],
  [/touchline exploit /, '--steps 1 --games 2 --workers 1'],
  [/touchline eval /, '--episodes 1'],
  [/touchline compare /, '--max-games 2'],
  [
    /touchline ((match|agent check) (football|racing)|(tournament|compare) (football|racing|hockey)) |^npm start/,
    '--set seconds=2',
  ],
  [/touchline tournament |^npm start/, '--workers 1'],
  [/touchline replay export .*\.(mp4|gif)\b/, '--rate 2 --size 320x180'],
  [/^pip install /, '--quiet --no-index --no-deps --no-build-isolation --target site'],
];

/** A script's last argument is its length, in updates, steps or minutes. It gets a hundredth, or a thousandth of a million. */
const shortened = (command) =>
  command.replace(
    /^((?:python|npx touchline run) .* )([\d.]+)$/,
    (_, start, length) => start + length / (length < 1e6 ? 100 : 1000),
  );

export const withinBudget = (command) =>
  [shortened(command), ...FLAGS.flatMap(([pattern, flags]) => (pattern.test(command) ? flags : []))].join(' ');
