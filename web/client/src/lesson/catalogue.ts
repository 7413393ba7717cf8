import cleanUp from "../../../../lessons/clean-up.md" with { type: "text" };
import frames from "../../../../lessons/frames.md" with { type: "text" };
import inlining from "../../../../lessons/inlining.md" with { type: "text" };
import loops from "../../../../lessons/loops.md" with { type: "text" };
import nvptxDepot from "../../../../lessons/nvptx-depot.md" with { type: "text" };
import readingIr from "../../../../lessons/reading-ir.md" with { type: "text" };
import retconAndAsync from "../../../../lessons/retcon-and-async.md" with { type: "text" };
import sgprSpills from "../../../../lessons/sgpr-spills.md" with { type: "text" };
import spirvModule from "../../../../lessons/spirv-module.md" with { type: "text" };
import ssa from "../../../../lessons/ssa.md" with { type: "text" };
import stateMachine from "../../../../lessons/state-machine.md" with { type: "text" };

/** The lessons of the menu, in order. Links hold their names. */
export const catalogue: { group: string; name: string; text: string }[] = [
  { group: "Basics", name: "reading-ir", text: readingIr },
  { group: "Basics", name: "ssa", text: ssa },
  { group: "Basics", name: "clean-up", text: cleanUp },
  { group: "Basics", name: "loops", text: loops },
  { group: "Basics", name: "inlining", text: inlining },
  { group: "Coroutines", name: "state-machine", text: stateMachine },
  { group: "Coroutines", name: "frames", text: frames },
  { group: "Coroutines", name: "retcon-and-async", text: retconAndAsync },
  { group: "GPU back ends", name: "nvptx-depot", text: nvptxDepot },
  { group: "GPU back ends", name: "sgpr-spills", text: sgprSpills },
  { group: "GPU back ends", name: "spirv-module", text: spirvModule },
];
