package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
)

// release is the commit of the latest release. These tests run what its docs show against today's code.
const release = "9f1d44e"

// released returns a folder with the release's docs and examples.
func released(t *testing.T) string {
	dir := t.TempDir()
	unpack := exec.Command("sh", "-c", `git archive "$0" README.md docs examples | tar -x -C "$1"`, release, dir)
	unpack.Dir = testenv.Root()
	if err := unpack.Run(); err != nil {
		t.Skipf("this copy lacks the history that has the release: %v", err)
	}
	return dir
}

// pagesIn returns the README and the manual in a folder, end to end.
func pagesIn(dir string) (pages string) {
	for _, path := range append(testenv.Must(filepath.Glob(filepath.Join(dir, "docs", "*.md"))), filepath.Join(dir, "README.md")) {
		pages += string(testenv.Must(os.ReadFile(path)))
	}
	return pages
}

func TestTheReleasesTutorGivesItsLesson(t *testing.T) { checkTutor(t, released(t)) }

func TestTheReleasesRequestsAreAnswered(t *testing.T) {
	dir, address := released(t), freeAddress()
	startServer(t, address, "--exercises", filepath.Join(dir, "examples", "course"), "--hide-references")
	requests := regexp.MustCompile(`(?s)curl localhost:8080(\S+) -d '(.*?)'`).FindAllStringSubmatch(pagesIn(dir), -1)
	for _, request := range requests {
		if _, err := post("http://"+address+request[1], "", request[2]); err != nil {
			t.Errorf("%s: %v", request[0], err)
		}
	}
	if len(requests) < 3 {
		t.Errorf("found only %q", requests)
	}
}

func TestTheReleasesCommandsRun(t *testing.T) {
	dir := released(t)
	goCommand(testenv.Root(), "install", "./cmd/paraphrase")
	// These stand in for the files that the manual supposes its reader to have.
	for name, source := range map[string]string{
		"responses.xlsx": "cmd/paraphrase/testdata/forms.xlsx", "key.xlsx": "cmd/paraphrase/testdata/key.csv",
	} {
		testenv.Must(0, os.WriteFile(filepath.Join(dir, name), []byte(readFile(source)), 0o600))
	}
	labelled := "question,reference,answer,label\n"
	for i := range 12 {
		labelled += strings.ReplaceAll(`Why does ice melt?,It gains heat.,it gets hot after N days,correct
Why does ice melt?,It gains heat.,N penguins sit on it,incorrect
Why do owls hunt at night?,Their prey is awake then.,N mice are awake then,correct
Why do owls hunt at night?,Their prey is awake then.,they like N stars,incorrect
`, "N", strconv.Itoa(i))
	}
	testenv.Must(0, os.WriteFile(filepath.Join(dir, "labelled.csv"), []byte(labelled), 0o600))
	testenv.Must(0, os.Mkdir(filepath.Join(dir, "profiles"), 0o700))
	commands := regexp.MustCompile(`(?m)^paraphrase ((?:grade|check|evaluate|calibrate) [^#\n]*)`).FindAllStringSubmatch(pagesIn(dir), -1)
	for _, line := range commands {
		if strings.Contains(line[1], "--llm") {
			continue // It names a server that only the reader has.
		}
		args := strings.Fields(strings.ReplaceAll(line[1], "--encoder hub", "--encoder none"))
		command := exec.Command(filepath.Join(binaries, "paraphrase"), args...)
		command.Dir = dir
		if output, err := command.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", line[0], err, output)
		}
	}
	if len(commands) < 6 {
		t.Errorf("found only %q", commands)
	}
}

func TestTheReleasesFlagsAndMetricsRemain(t *testing.T) {
	manual := string(testenv.Must(os.ReadFile(filepath.Join(released(t), "docs", "operating.md"))))
	today := readFile("docs/operating.md") // Another test holds this page to the program.
	names := regexp.MustCompile("(?m)^\\| `[\\w-]+").FindAllString(manual, -1)
	if gone := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return strings.Contains(today, name) }); len(gone) > 0 || len(names) < 35 {
		t.Errorf("of %d names, these have gone: %q", len(names), gone)
	}
}
