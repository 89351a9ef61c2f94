package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/paraphrased/paraphrased/internal/sheet"
)

// sourceFlags say how to open a file.
type sourceFlags struct {
	Encoding string `group:"Reading files" placeholder:"NAME" help:"The file's encoding, such as windows-1252. UTF-8, and UTF-16 with a byte-order mark, need no flag."`
	Sheet    string `group:"Reading files" placeholder:"NAME" help:"The sheet to read, if several of a workbook's have the columns."`
}

func (f *sourceFlags) source() sheet.Source {
	return sheet.Source{Encoding: f.Encoding, Sheet: f.Sheet}
}

// fileFlags say how to read a table that is not in the standard form.
type fileFlags struct {
	sourceFlags
	TextAColumn     string `group:"Reading files" placeholder:"NAME" name:"text-a-column" help:"The column to use as text_a."`
	TextBColumn     string `group:"Reading files" placeholder:"NAME" name:"text-b-column" help:"The column to use as text_b."`
	QuestionColumn  string `group:"Reading files" placeholder:"NAME" help:"The column to use as question."`
	AnswerColumn    string `group:"Reading files" placeholder:"NAME" help:"The column to use as answer."`
	ReferenceColumn string `group:"Reading files" placeholder:"NAME" help:"The column to use as reference."`
	LabelColumn     string `group:"Reading files" placeholder:"NAME" help:"The column to use as label."`
}

func (f *fileFlags) options(kind sheet.Kind, labelled bool) sheet.Options {
	return sheet.Options{Kind: kind, Labelled: labelled, Source: f.source(), Columns: map[string]string{
		"text_a": f.TextAColumn, "text_b": f.TextBColumn, "question": f.QuestionColumn,
		"answer": f.AnswerColumn, "reference": f.ReferenceColumn, "label": f.LabelColumn,
	}}
}

// checkOut finds, before the work is done, what would fail at its end. It passes an empty path.
func checkOut(path, extension string, inputs ...string) error {
	return checkOutput("--out", path, extension, inputs...)
}

func checkOutput(flag, path, extension string, inputs ...string) error {
	if path == "" {
		return nil
	}
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fmt.Errorf("%s: there is no folder %s", flag, filepath.Dir(path))
	}
	if !strings.EqualFold(filepath.Ext(path), extension) {
		return fmt.Errorf("%s: %s must end in %s", flag, path, extension)
	}
	out, _ := os.Stat(path) // it need not exist
	for _, input := range inputs {
		if in, err := os.Stat(input); err == nil && os.SameFile(in, out) {
			return fmt.Errorf("%s: %s is an input, and would be lost", flag, path)
		}
	}
	return nil
}
