// Command features times each feature through HTTP, the command line and the library, at a small size and at ten times
// the usual one. bench/run holds it, and the programs that it starts, to one core.
package main

import (
	"fmt"
	"os"
	"regexp"
	"time"

	"github.com/alecthomas/kong"

	"github.com/paraphrased/paraphrased/internal/base/heap"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

type bench struct {
	Programs string         `arg:"" type:"existingdir" help:"A folder that has server and paraphrase."`
	Data     string         `arg:"" type:"existingdir" help:"The corpora's folder."`
	Encoder  string         `default:"none" help:"The encoder's folder."`
	Only     *regexp.Regexp `default:"." help:"Time only the features whose names match."`

	library *pipeline.Pipeline
	work    string
	// startUp is the command line's, which is taken off its times.
	startUp time.Duration
}

// feature is some work of so many items. A way in which it cannot be done is nil.
type feature struct {
	name                   string
	items                  int
	http                   func(*server) error
	commandLine, inLibrary func() error
}

func main() {
	var b bench
	command := kong.Parse(&b)
	command.FatalIfErrorf(b.run())
}

func (b *bench) features(c *corpora) []feature {
	return []feature{
		b.scoring("a pair of sentences", c.pairs(200, 1, false, false)),
		b.scoring("a pair of sentences, ten times as long", c.pairs(20, 10, false, false)),
		b.scoring("a passage of 4 sentences", c.pairs(40, 4, true, false)),
		b.scoring("a passage of 40 sentences", c.pairs(5, 40, true, false)),
		b.scoring("a restatement of 4 sentences", c.pairs(40, 4, true, true)),
		b.scoring("a restatement of 40 sentences", c.pairs(5, 40, true, true)),
		b.assessing("an answer of a line", answers(c.short, 100, 0)),
		b.assessing("an answer of 1,500 characters", answers(c.long, 10, 1500)),
		b.assessing("a rubric of 3 ideas", c.withIdeas(answers(c.rubrics, 20, 0), 3)),
		b.assessing("a rubric of 30 ideas", c.withIdeas(answers(c.rubrics, 4, 0), 30)),
		b.assessing("a dialogue of 2 turns", c.dialogues(40, 2)),
		b.assessing("a dialogue of 20 turns", c.dialogues(10, 20)),
		b.checking("the check of 3 ideas", c.withIdeas(answers(c.short, 20, 0), 3)),
		b.checking("the check of 30 ideas", c.withIdeas(answers(c.short, 1, 0), 30)),
		b.learning("20 marks, and then 20 answers", c.class(0, 1, 20, 20)[0]),
		b.learning("1,000 marks, and then 20 answers", c.class(1, 1, 20, 1000)[0]),
		b.grading("`grade`, 30 students and 2 questions", c.class(2, 2, 30, 0)),
		b.grading("`grade`, 300 students and 4 questions", c.class(4, 4, 300, 0)),
		b.storing("the store: 30 answers, then 10 marks and reviews", c.class(8, 1, 30, 0)[0]),
		b.storing("the store: 1,000 answers, then 10 marks and reviews", c.class(9, 1, 1000, 0)[0]),
	}
}

func (b *bench) run() (err error) {
	c, err := readCorpora(b.Data)
	if err != nil {
		return err
	}
	if b.work, err = os.MkdirTemp("", "features"); err != nil {
		return err
	}
	defer os.RemoveAll(b.work)
	loaded := heap.Loading(b.Encoder != "none", false) // as the programs do
	b.library, err = pipeline.Load(pipeline.Config{Encoder: b.Encoder})
	if loaded(); err != nil {
		return err
	}
	for range 2 { // The first fills the system's cache of files.
		if b.startUp, err = timed(func() error { return b.paraphrase("score", "a", "a") }); err != nil {
			return err
		}
	}
	fmt.Printf("The command line starts in %.2f s, which is not counted below.\n\n", b.startUp.Seconds())
	fmt.Println("| ms for each | HTTP | command line | library |\n|---|---|---|---|")
	for _, f := range b.features(c) {
		if !b.Only.MatchString(f.name) {
			continue
		}
		if err := b.print(f); err != nil {
			return fmt.Errorf("%s: %w", f.name, err)
		}
	}
	return nil
}

func (b *bench) print(f feature) error {
	s, err := b.serve()
	if err != nil {
		return err
	}
	defer s.stop()
	row := "| " + f.name + " |"
	for way, work := range []func() error{func() error { return f.http(s) }, f.commandLine, f.inLibrary} {
		if work == nil {
			row += " |"
			continue
		}
		elapsed, err := timed(work)
		if err != nil {
			return err
		} else if way == 1 {
			elapsed -= b.startUp
		}
		ms := 1000 * elapsed.Seconds() / float64(f.items)
		row += fmt.Sprintf(" %.*f |", map[bool]int{true: 1}[ms < 10], ms)
	}
	_, err = fmt.Println(row)
	return err
}

func timed(work func() error) (time.Duration, error) {
	start := time.Now()
	err := work()
	return time.Since(start), err
}
