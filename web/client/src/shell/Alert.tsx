import { useApp } from "../state/app";
import { sentence } from "../ui/format";
import { Message } from "../ui/Message";

/** Alert tells what came of opening something. */
export function Alert() {
  const { alert } = useApp().workspace;
  const dismiss = () => {
    alert.value = null;
  };
  return (
    <div class="alert" role="alert">
      {alert.value && <Message {...alert.value} message={sentence(alert.value.message)} onDismiss={dismiss} />}
    </div>
  );
}
