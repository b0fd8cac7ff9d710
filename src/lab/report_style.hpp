#pragma once

#include <string_view>

namespace skylume::lab {

inline constexpr std::string_view reportStyleSheet = R"css(
:root { color-scheme: light dark; --page: #f4f6fa; --card: #fff; --ink: #17202e; --soft: #5a6679;
  --rule: #e1e6ee; --good: #12764a; --bad: #c4281c; }
@media (prefers-color-scheme: dark) { :root { --page: #0c111b; --card: #141b29; --ink: #e6ebf4;
  --soft: #97a4ba; --rule: #263044; --good: #55d398; --bad: #ff8576; } }
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 16px/1.55 system-ui, sans-serif; }
header { color: #fff; background: radial-gradient(circle at 82% 105%, #ffd9a0 0, #f0906080 12%, #0000 45%),
  linear-gradient(#0d1f4d, #1f4f9c 70%, #3d74ba); }
header > div, main { max-width: 1180px; margin: auto; padding: 0 24px; }
header > div { padding-block: 56px 40px; }
h1 { margin: 0; font-size: 44px; line-height: 1.1; letter-spacing: -.02em; }
header p { max-width: 46em; margin: 14px 0; color: #dbe6f8; }
header b { color: #fff; }
nav { display: flex; flex-wrap: wrap; gap: 8px; max-width: 760px; margin-top: 24px; }
nav a { padding: 4px 12px; border-radius: 20px; background: #07143366; color: #fff; font-size: 14px;
  text-decoration: none; }
nav a:hover { background: #071433; }
nav a.failed { background: #c4281c; }
section { margin: 28px 0; padding: 28px; border: 1px solid var(--rule); border-radius: 14px;
  background: var(--card); }
.name { display: flex; justify-content: space-between; color: var(--soft);
  font: 600 14px ui-monospace, monospace; }
main .passed { color: var(--good); }
main .failed { color: var(--bad); font-weight: 600; }
h2 { margin: 6px 0 20px; font-size: 24px; line-height: 1.25; letter-spacing: -.01em; }
.images { display: grid; grid-template-columns: repeat(var(--columns), 1fr); gap: 14px; }
figure { min-width: 0; margin: 0; }
img { display: block; width: 100%; height: auto; border-radius: 8px; cursor: zoom-in; }
img:focus { position: fixed; z-index: 1; inset: 0; height: 100%; padding: 3vmin; border-radius: 0; outline: 0;
  background: #000d; object-fit: contain; pointer-events: none; }
figcaption { margin-top: 6px; color: var(--soft); font-size: 14px; }
.findings { display: grid; grid-template-columns: 1fr 2.2fr; gap: 36px; margin-top: 24px; align-items: start; }
h3, th { color: var(--soft); font-size: 12px; font-weight: 600; letter-spacing: .07em; text-transform: uppercase; }
h3 { margin: 7px 0 2px; }
.findings p { margin: 0 0 16px; font-size: 15px; }
.figures { min-width: 0; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
th, td { padding: 7px 0 7px 18px; border-bottom: 1px solid var(--rule); text-align: right; white-space: nowrap; }
tr > :first-child { padding-left: 0; text-align: left; white-space: normal; }
td:nth-child(2) { font-weight: 600; }
td:nth-child(3) { color: var(--soft); }
svg { display: block; width: 100%; margin-top: 24px; }
svg text { fill: var(--soft); font-size: 13px; }
.grid { stroke: var(--rule); }
polyline { fill: none; stroke: currentColor; stroke-width: 1.5; }
circle { fill: currentColor; stroke: var(--card); }
.series0 { color: #e0662a; } .series1 { color: #2f7fe0; } .series2 { color: #17a074; } .series3 { color: #b05fd6; }
footer { margin-bottom: 48px; color: var(--soft); font-size: 14px; }
@media (max-width: 760px) { .findings { grid-template-columns: 1fr; gap: 0; } section { padding: 16px; }
  .images { grid-template-columns: repeat(auto-fit, minmax(140px, 1fr)); } }
)css";

}  // namespace skylume::lab
