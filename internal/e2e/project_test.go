package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
)

const module = "github.com/paraphrased/paraphrased"

func codeBlock(page, language string) string {
	return regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(page)[1]
}

func TestTheREADMEsRequestGivesTheAnswerShown(t *testing.T) {
	address := freeAddress()
	startServer(t, address, "--encoder", testenv.Encoder(t))
	request := regexp.MustCompile(`curl localhost:8080(\S+) -d '(.*)'`).FindStringSubmatch(readFile("README.md"))
	answer := testenv.Must(post("http://"+address+request[1], "", request[2]))
	// The encoder's own score differs a little between kinds of processor.
	read := func(text string) (result any) {
		text = regexp.MustCompile(`("encoder": ?\{"paraphrase": ?\w+)[^}]*`).ReplaceAllString(text, "$1")
		err := json.Unmarshal([]byte(text), &result)
		return testenv.Must(result, err)
	}
	if !reflect.DeepEqual(read(answer), read(codeBlock(readFile("README.md"), "json"))) {
		t.Errorf("the README should show\n%s", answer)
	}
}

func TestTheManualListsEveryFlagAndMetric(t *testing.T) {
	manual := readFile("docs/operating.md")
	names := regexp.MustCompile(`--[a-z-]{4,}`).
		FindAllString(string(testenv.Must(exec.Command(serverBinary(), "--help").Output())), -1)
	for _, metric := range regexp.MustCompile(`(?:counter|histogram|gauge)\("(\w+)"`).FindAllStringSubmatch(readFile("internal/server/metrics.go"), -1) {
		names = append(names, metric[1])
	}
	for _, name := range names {
		if name != "--help" && !strings.Contains(manual, "`"+name) {
			t.Errorf("docs/operating.md lacks %s", name)
		}
	}
	if len(names) < 35 {
		t.Errorf("found only %v", names)
	}
}

func TestAnotherModuleCanRunTheManualsTutor(t *testing.T) { checkTutor(t, testenv.Root()) }

// checkTutor builds a folder's example of a tutor against today's library, and plays the lesson in its manual.
func checkTutor(t *testing.T, root string) {
	read := func(name string) string { return string(testenv.Must(os.ReadFile(filepath.Join(root, name)))) }
	dir := filepath.Dir(testenv.WriteFile(t, "main.go", read("examples/tutor/main.go")))
	requirements := strings.Replace(readFile("go.mod"), module, "tutor", 1) +
		"require " + module + " v0.0.0\nreplace " + module + " => " + testenv.Root() + "\n"
	for name, content := range map[string]string{"go.mod": requirements, "go.sum": readFile("go.sum")} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	// The manual shows a lesson, in which the student's lines start with "> ".
	lesson, typed := codeBlock(read("docs/tutors.md"), "text"), ""
	said := regexp.MustCompile(`(?m)^> (.*\n)`)
	for _, line := range said.FindAllStringSubmatch(lesson, -1) {
		typed += line[1]
	}
	goCommand(dir, "build", "-o", "tutor")
	tutor := exec.Command(filepath.Join(dir, "tutor"), "-encoder=none", filepath.Join(root, "examples", "course"))
	tutor.Stdin = strings.NewReader(typed)
	if got := string(testenv.Must(tutor.Output())); got != said.ReplaceAllString(lesson, "") || typed == "" {
		t.Errorf("it prints\n%s", got)
	}
}

func TestImportsRunOneWay(t *testing.T) {
	// These are HTTP clients, but for the language model's stand-in.
	serves := regexp.MustCompile(`^` + module + `/(cmd/server|internal/server)$`)
	fetches := regexp.MustCompile(`^` + module + `/(internal/base/hub|internal/llm(/llmtest)?|bench/load|bench/features|examples/openedx)$`)
	format := `{{.ImportPath}}|{{join .Imports " "}} |{{join .Deps " "}}`
	for line := range strings.Lines(goCommand(testenv.Root(), "list", "-f", format, "./...")) {
		parts := strings.Split(line, "|")
		name, imports, all := parts[0], parts[1], parts[2]
		if found := regexp.MustCompile(`github.com/(prometheus|rs/zerolog|go-chi)`).FindString(all); found != "" &&
			!serves.MatchString(name) {
			t.Errorf("%s depends on %s", name, found)
		}
		if strings.Contains(imports, "net/http ") && !serves.MatchString(name) && !fetches.MatchString(name) {
			t.Errorf("%s imports net/http", name)
		}
		if (serves.MatchString(name) || strings.Contains(name, "/pkg/")) &&
			strings.Contains(all, module+"/internal/train") {
			t.Errorf("%s depends on the training code", name)
		}
	}
}
