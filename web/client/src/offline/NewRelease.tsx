import { Icon } from "../ui/Icon";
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
          <button type="button" class="quiet square" aria-label="Dismiss" onClick={dismiss}>
            <Icon name="close" />
          </button>
        </div>
      )}
    </div>
  );
}
