import { IconButton } from "../ui/Icon";
import { isSuperseded } from "./register";

export function NewRelease() {
  const dismiss = () => {
    isSuperseded.value = false;
  };
  return (
    <div class="new-release" role="status">
      {isSuperseded.value && (
        <div class="toast">
          A new release is ready.
          <button type="button" onClick={() => location.reload()}>
            Reload
          </button>
          <IconButton icon="close" title="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
