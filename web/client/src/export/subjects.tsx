import { sceneOf } from "../graph/scene";
import { contentsOf } from "../module/contents";
import { closed, showsWords } from "../module/ModuleView";
import { rowsOf } from "../module/rows";
import { kindOfTab, pictureKinds } from "../pictures/kinds";
import { type App, AppContext } from "../state/app";
import type { Screen } from "../state/screen";
import { figure } from "../ui/format";
import type { Subject } from "./stage";
import { WholeGraph, WholeModule } from "./wholes";

/** The drawings that a board of a frame, a stack or spills may have, each with what is saved beside it. */
const drawings = [
  { name: "State machine", selector: ".states", beside: "" },
  { name: "Lifetimes", selector: ".lifetimes", beside: "" },
  { name: "Lanes", selector: ".lane-map", beside: ".summary" },
  { name: "Wave", selector: ".wave", beside: "" },
  { name: "Pressure", selector: ".pressure", beside: "" },
];

/** The page stands still while the rows are traced. */
const mostRows = 5000;

/** The pictures of the view on screen. */
export function subjectsOf(screen: Screen, app: App): Subject[] {
  const root = document.getElementById("view");
  if (!root) return [];
  const all = (selector: string) => (selector ? [...root.querySelectorAll(selector)] : []);
  const [graph] = all(".graph-body");
  const [listing] = all(".module-list");
  const { chart, layout } = screen;
  if (graph && chart) {
    const scene = sceneOf(chart, screen.view.overlay === "live");
    const whole = { of: graph, draw: () => <WholeGraph {...{ screen, chart, scene }} /> };
    return [{ name: "Graph", root, parts: all(".graph-footer"), whole, width: Math.max(scene.bounds.width, 480) }];
  }
  if (listing && layout?.spirv) {
    const contents = contentsOf(layout.spirv);
    const rows = rowsOf(contents.module.sections, closed.value);
    const draw = () => {
      if (rows.length > mostRows)
        throw new Error(
          `${figure(rows.length)} rows are more than the limit of ${figure(mostRows)}; close some sections`,
        );
      return (
        <AppContext.Provider value={app}>
          <WholeModule {...{ screen, contents, rows }} showsWords={showsWords.value} />
        </AppContext.Provider>
      );
    };
    return [{ name: "Module", root, parts: all(".toolbar, .message"), whole: { of: listing, draw }, width: 1200 }];
  }
  const kind = kindOfTab(screen.tab);
  if (!kind || !layout) return [];
  const bytes = kind === "spills" ? "Scratch memory" : (pictureKinds[kind]?.title ?? "");
  const sections = [{ name: bytes, selector: ".byte-map", beside: ".summary, .scale" }, ...drawings].flatMap(
    ({ name, selector, beside }) => {
      const section = all(selector)[0]?.closest(".frame-section");
      return section ? [{ name, root, parts: [...all(beside), section] }] : [];
    },
  );
  return [...sections, { name: "Whole view", root, parts: all(".frame") }];
}

export function comparedSubjects(): Subject[] {
  const root = document.getElementById("compare-view");
  if (!root) return [];
  return [
    { name: "Layouts", root, parts: [...root.querySelectorAll(".summary, .bars, .maps")] },
    { name: "Whole view", root, parts: [...root.children] },
  ];
}
