import { StepOrigin } from "../log/slots";
import { aboutInput } from "../source/wording";
import { useApp } from "../state/app";
import type { Place } from "../state/place";
import { Icon } from "../ui/Icon";
import { FidelityLine } from "./FidelityLine";
import { Options } from "./Options";
import { StepLinks } from "./StepLinks";

/** About says what the step's pass is for and how true to LLVM it is, and has its options. */
export function About({ place }: { place: Place }) {
  const { description, explorer } = useApp();
  const step = place.module.steps[place.step];
  if (!step) return null;
  // A pass of ours with that name is not the one that a log's compiler ran.
  const pass = place.isImported ? undefined : description.passes.find(({ name }) => name === step.pass);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section class="about" tabIndex={0} aria-label="About this step" aria-live="polite">
      <h3>{step.title}</h3>
      {place.isImported ? (
        <StepOrigin />
      ) : (
        <p class="purpose">{place.step === 0 ? aboutInput(explorer.screen.value?.run.trace, place) : pass?.purpose}</p>
      )}
      {step.caveats?.map((caveat) => (
        <p key={caveat} class="caveat">
          <Icon name="warning" />
          <span>
            {caveat}{" "}
            {step.optnone && caveat.includes("optnone") && (
              <button type="button" class="link line" onClick={() => explorer.setIgnoreOptnone(true)}>
                Ignore optnone
              </button>
            )}
          </span>
        </p>
      ))}
      {step.fidelity && <FidelityLine fidelity={step.fidelity} llvm={description.llvm} />}
      <StepLinks pass={pass?.name} />
      {pass && <Options pass={pass} place={place} />}
    </section>
  );
}
