package browser

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/passlens/passlens/e2e/internal/product"
)

const (
	lessonStep = "#lesson-step"
	verdict    = ".lesson-verdict"
)

func lessonFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(product.Root(), "lessons", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func (b *tab) startLesson(title string) {
	b.Helper()
	b.click(".lessons > button", "")
	b.click(".lesson-entry > :first-child", title)
	b.see(".lesson-title", title)
	b.settle()
}

func (b *tab) seeLessonStep(title string) {
	b.Helper()
	b.see(lessonStep, title)
	b.settle()
}

func TestEveryLessonIsWalkedToItsEnd(t *testing.T) {
	files, err := os.ReadDir(filepath.Join(product.Root(), "lessons"))
	if err != nil || len(files) < 11 {
		t.Fatalf("%d lessons, %v", len(files), err)
	}
	b := visit(t, product.Serve(t))
	for _, file := range files {
		t.Run(file.Name(), func(lesson *testing.T) {
			b.T = lesson // One tab serves all, since starting a browser takes longer than a lesson.
			defer func() { b.T = t }()
			b.walkLesson(lessonFile(lesson, file.Name()))
		})
	}
}

func (b *tab) walkLesson(markdown string) {
	b.Helper()
	parts := strings.Split(markdown, "\n## ")
	title, _, _ := strings.Cut(strings.TrimPrefix(parts[0], "# "), "\n")
	b.startLesson(title)
	for i, step := range parts[1:] {
		if i > 0 {
			b.click(".lesson-next", "Next")
		}
		heading, body, _ := strings.Cut(step, "\n")
		b.seeLessonStep(heading)
		b.seeScene(body)
		b.solveExercise()
		b.seeNo(".lesson .unchecked, .lesson .message.error, .problems .message", "")
	}
	b.click(".lessons > button", "")
	b.see(`.lesson-entry[aria-current="true"] .aside`, "done")
	b.click(".lessons > button", "")
}

// seeScene checks the explorer against the settings in a step's Markdown.
func (b *tab) seeScene(markdown string) {
	b.Helper()
	markdown, _, _ = strings.Cut(markdown, "\n### ")
	_, block, _ := strings.Cut(markdown, "```show\n")
	block, _, _ = strings.Cut(block, "```")
	settings := map[string]string{}
	for _, match := range regexp.MustCompile(`(?m)^(\w+): (.*)$`).FindAllStringSubmatch(block, -1) {
		settings[match[1]] = match[2]
	}
	if pass := settings["pass"]; pass == "end" {
		b.until(`all(".step").at(-1).hasAttribute("aria-current")`)
	} else {
		b.until(`textOf(find(%s)) === %s`, currentStep, pass)
	}
	b.until(`textOf(find('.result .tab[aria-selected="true"]')).toLowerCase().startsWith(%s)`, settings["view"])
	if function := settings["function"]; function != "" {
		b.see(".unit-picker > button", strings.TrimPrefix(function, "@"))
	}
	if section := settings["section"]; section != "" {
		b.until("("+inView+`)(find(".frame-section h3", %s))`, section)
	}
	if settings["select"] != "" {
		b.until(`all(".view .lit, .view .picked").some((element) => %s || (`+inView+")(element))", settings["section"] != "")
	}
}

// inView is a function that tells whether an element is within the result's pane.
const inView = `(element) => {
	const [own, view] = [element, find(".view")].map((each) => each.getBoundingClientRect());
	return own.bottom > view.top && own.top < view.bottom && own.right > view.left && own.left < view.right;
}`

// solveExercise answers wrongly, and then as the solution says.
func (b *tab) solveExercise() {
	b.Helper()
	kind := evaluate[string](b, `find(".exercise")?.dataset.kind ?? ""`)
	if kind == "" {
		return
	}
	answer := func(text string) {
		switch kind {
		case "choice":
			b.click(".choice", text)
		case "count":
			b.click(".exercise input", "")
			b.command("selectAll")
			b.press(text)
			b.enter()
		default:
			b.click(".lesson-check", "")
		}
	}
	b.click(".exercise-bar button", "Solution")
	b.until(`find(".solution-text") && !find(".right-answer", "…")`)
	right, wrong := b.text(".right-answer"), "999"
	if kind == "choice" {
		wrong = evaluate[string](b, `all(".choice").map(textOf).find((text) => text !== %s)`, right)
	}
	answer(wrong)
	b.see(verdict+".warning", "Not ")
	b.seeNo(".exercise .solved", "")
	if kind == "task" {
		b.click(".apply-solution", "") // That checks it too.
	} else {
		answer(right)
	}
	b.see(verdict+".right", "")
	b.see(".exercise .solved", "")
}
