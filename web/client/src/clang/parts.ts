export { ClangProblems } from "./ClangProblems";
export { LanguageForm } from "./LanguageForm";
export { LanguageOffer } from "./LanguageOffer";
export { SourceExamples } from "./SourceExamples";
