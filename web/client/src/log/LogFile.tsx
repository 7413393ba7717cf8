import { useApp } from "../state/app";
import { mebibytes } from "../ui/format";

/** LogFile stands in for the editor while the input is a log too large for it. */
export function LogFile() {
  const { workspace, description } = useApp();
  return (
    <div class="empty log-file">
      <p>This log is read straight from its file. It is too large for the editor, and is not kept as a draft.</p>
      <p class="hint">
        A log may have up to {mebibytes(description.logBytes)}. <code>-print-changed</code> and{" "}
        <code>-filter-print-funcs</code> make smaller ones.
      </p>
      <button type="button" onClick={() => workspace.closeLog()}>
        Back to the earlier input
      </button>
    </div>
  );
}
