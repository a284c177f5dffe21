/** The shipped games. Each is a folder here, whose index.ts is its manifest. */
export default ['hockey', 'football', 'racing', 'battle', 'terrain', 'maze', 'humanoid'];
