import { pictureKinds } from "../pictures/kinds";
import type { Step } from "../protocol";
import { Icon } from "../ui/Icon";

export function PictureMark({ step, unit }: { step: Step; unit: string }) {
  const picture = step.pictures?.find((each) => each.function === unit) ?? step.pictures?.[0];
  const kind = picture && pictureKinds[picture.kind];
  return kind ? (
    <span class="step-mark" title={`${kind.title} view${picture.function === unit ? `: ${kind.badge(picture)}` : ""}`}>
      <Icon name="picture" />
    </span>
  ) : null;
}
