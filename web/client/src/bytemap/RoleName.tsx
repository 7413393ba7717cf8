import type { Role } from "../protocol";
import { roles } from "./roles";

export function RoleName({ role }: { role: Role }) {
  return (
    <span class={`role-name role-${role}`} title={roles[role].meaning}>
      {roles[role].name}
    </span>
  );
}
