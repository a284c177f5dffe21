// esbuild gathers the style sheets that modules import into main.css.
declare module '*.css';
