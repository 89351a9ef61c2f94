package class

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/internal/sheet"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// The first three are variants of one question, as Moodle draws them.
var quiz = [][2]string{
	{
		"Name the organ in the picture.",
		"heart",
	}, {"Name the organ in the picture.", "lung"}, {"Name the organ in the picture.", "liver"},
	{"What is 3 + 4?", "7"}, {"What is 3 - 4?", "-1"}, {"Why does ice float?", "It is less dense."},
}

var replies = []string{"heart", "lung", "the liver", "7", "-1", "it is light\a", "=A1", "007", "two\nlines", "-"}

// asked is an answer to one of quiz.
type asked struct {
	question int
	answer   string
}

func newStudent(random *rand.Rand) (all []asked) {
	for _, question := range []int{random.IntN(3), 3, 4, 5} {
		all = append(all, asked{question, replies[random.IntN(len(replies))]})
	}
	return all
}

// export shuffles the students, their questions and the key's punctuation, and reads the result.
func export(t *testing.T, random *rand.Rand, students [][]asked) *Class {
	random.Shuffle(len(students), func(i, j int) { students[i], students[j] = students[j], students[i] })
	var file, key strings.Builder
	header := []string{"Name"}
	for n := 1; n <= 4; n++ {
		header = append(header, fmt.Sprint("Question ", n), fmt.Sprint("Response ", n), fmt.Sprint("Right answer ", n))
	}
	rows := [][]string{header}
	for i, answers := range students {
		random.Shuffle(len(answers), func(i, j int) { answers[i], answers[j] = answers[j], answers[i] })
		row := []string{fmt.Sprint("Student ", i)}
		for _, a := range answers {
			row = append(row, quiz[a.question][0], a.answer, quiz[a.question][1])
		}
		rows = append(rows, row)
	}
	testenv.Must(0, csv.NewWriter(&file).WriteAll(rows))
	key.WriteString("question,reference\n")
	for _, i := range random.Perm(3) {
		endings := []string{"", "?", ".", " ?"}
		fmt.Fprintf(&key, "%s%s,%s%s\n", strings.TrimSuffix(quiz[3+i][0], "?"), endings[random.IntN(4)],
			strings.TrimSuffix(quiz[3+i][1], "."), endings[2*random.IntN(2)])
	}
	return testenv.Must(
		Read(
			testenv.WriteFile(t, "class.csv", file.String()),
			testenv.WriteFile(t, "key.csv", key.String()),
			sheet.Source{},
			sheet.Source{},
			"",
		),
	)
}

func TestNoMarkIsLostOrMoves(t *testing.T) {
	p := testenv.Must(pipeline.Load(pipeline.Config{}))
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 1))
		out, marks := filepath.Join(t.TempDir(), "marks.xlsx"), map[asked]string{}
		var students [][]asked
		for round := range 5 {
			for students = slices.Clone(students[len(students)/3:]); len(students) < 9; {
				students = append(students, newStudent(random))
			}
			c := export(t, random, students)
			if round > 0 {
				testenv.Must(0, c.Keep(testenv.Must(c.ReadWorkbook(out))))
			}
			for row, answers := range students {
				for column, given := range answers {
					a := c.Columns[column].Answers[row]
					if a.Mark != marks[given] {
						t.Fatalf("seed %d, round %d: %v has the mark %q, want %q", seed, round, given, a.Mark, marks[given])
					}
					if a.Mark == "" && random.IntN(4) == 0 {
						marks[given] = fmt.Sprintf("0.%d1", len(marks))
						a.Mark = marks[given]
					}
				}
			}
			testenv.Must(0, c.Grade(t.Context(), p, func() {}))
			c.Review()
			_, _, err := c.Write(out)
			testenv.Must(0, err)
			if kept := testenv.Must(c.ReadWorkbook(out)).Review.Marked(); kept != len(marks) {
				t.Fatalf("seed %d, round %d: the workbook has %d of %d marks", seed, round, kept, len(marks))
			}
		}
	}
}

func TestAnExportsTextIsKnownByItsLetters(t *testing.T) {
	for _, test := range []struct {
		exported, typed string
		same            bool
	}{
		{"12: Is 3  5 true?", "Is 3 < 5 true?", true}, {"Where does _E. coli_ live?", "Where does E. coli live?", true},
		{"7: What is a caf?", "What is a café?", true}, {"Is 3 > 5 true?", "Is 3 < 5 true?", false},
	} {
		places, _ := closest(1, func(int) (string, string) { return test.exported, test.typed })
		if len(places) > 0 != test.same {
			t.Errorf("%v gives %v", test, places)
		}
	}
}
