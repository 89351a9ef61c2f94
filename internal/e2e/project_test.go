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
	return regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(readFile(page))[1]
}

func TestTheREADMEsRequestGivesTheAnswerShown(t *testing.T) {
	address := freeAddress()
	startServer(t, address)
	request := regexp.MustCompile(`curl localhost:8080(\S+) -d '(.*)'`).FindStringSubmatch(readFile("README.md"))
	answer := testenv.Must(post("http://"+address+request[1], "", request[2]))
	var got, want any
	if json.Unmarshal([]byte(answer), &got) != nil || json.Unmarshal([]byte(codeBlock("README.md", "json")), &want) != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the README should show\n%s", answer)
	}
}

func TestTheManualListsEveryFlagAndMetric(t *testing.T) {
	manual := readFile("docs/operating.md")
	names := regexp.MustCompile(`--[a-z-]{4,}`).FindAllString(string(testenv.Must(exec.Command(serverBinary(), "--help").Output())), -1)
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

func TestAnotherModuleCanRunTheManualsProgram(t *testing.T) {
	dir := filepath.Dir(testenv.WriteFile(t, "main.go", codeBlock("docs/tutors.md", "go")))
	requirements := strings.Replace(readFile("go.mod"), module, "tutor", 1) + "require " + module + " v0.0.0\nreplace " + module + " => " + testenv.Root() + "\n"
	for name, content := range map[string]string{"go.mod": requirements, "go.sum": readFile("go.sum")} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got := goCommand(dir, "run", "."); got != "true\n" {
		t.Errorf("it prints %q", got)
	}
}

func TestImportsRunOneWay(t *testing.T) {
	knowsHTTP := regexp.MustCompile(`^` + module + `/(cmd/server|internal/server|bench/load)$`)
	serving := regexp.MustCompile(` (net/http|github.com/prometheus/|github.com/rs/zerolog)`)
	for line := range strings.Lines(goCommand(testenv.Root(), "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...")) {
		name, _, _ := strings.Cut(line, " ")
		if found := serving.FindString(line); found != "" && !knowsHTTP.MatchString(name) && !strings.HasSuffix(name, "/cmd/paraphrase") {
			t.Errorf("%s depends on%s", name, found)
		}
		if (knowsHTTP.MatchString(name) || strings.Contains(name, "/pkg/")) && strings.Contains(line, module+"/internal/train") {
			t.Errorf("%s depends on the training code", name)
		}
	}
}
