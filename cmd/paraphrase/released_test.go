package main

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

// The release of profile format 3 graded the class in testdata/release-3, kept the marks that were typed in its
// workbook, and exported the folder course. Never change those files.

// releasedClassroom returns a copy of that folder.
func releasedClassroom(t *testing.T) (c *classroom, course string) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/release-3")); err != nil {
		t.Fatal(err)
	}
	in := func(name string) string { return filepath.Join(dir, name) }
	return &classroom{t, in("class.csv"), in("key.csv"), in("marks.xlsx")}, in("course")
}

// teachersMarks returns what stands in Review's teacher column, by question and answer.
func teachersMarks(path string) map[[2]string]string {
	marks := map[[2]string]string{}
	for _, row := range rowsOf(path, "Review")[1:] {
		if row[6] != "" {
			marks[[2]string{row[0], row[1]}] = row[6] + " gives " + row[4]
		}
	}
	return marks
}

func TestAWorkbookWithIDsKeepsEveryMarkAndItsPoints(t *testing.T) {
	c, _ := releasedClassroom(t)
	released := teachersMarks(c.out)
	for range 2 {
		c.grade(0)
		if now := teachersMarks(c.out); fmt.Sprint(now) != fmt.Sprint(released) || len(now) != 11 {
			t.Errorf("the marks were\n%v\nand are\n%v", released, now)
		}
		wantAll(t, fmt.Sprint(rowsOf(c.out, "My notes")), "Go over evaporation on Monday.")
	}
}

func TestReleasedExercisesKeepTheirPointsAndMarks(t *testing.T) {
	p := testenv.Must(pipeline.Load(pipeline.Config{ExerciseDir: "testdata/release-3/course"}))
	for _, test := range [][3]string{
		{"why-does-a-puddle-disappear", "It dries up.", "correct 2 of 2"},
		{"why-does-a-puddle-disappear", "the sun soaks it up", "misconception 0 of 2"},
		{"what-does-a-seed-need-to-sprout", "It needs water. It needs warmth. It needs oxygen.", "correct 4 of 4"},
		{"what-is-7-3-2", "4", "correct 1 of 1"},
		{"give-the-genotype-of-a-carrier", "tT", "correct 1 of 1"},
		{"give-the-genotype-of-a-carrier", "tt", "contradictory 0 of 1"},
	} {
		a := testenv.Must(p.Assess(t.Context(), testenv.Must(p.Exercise(test[0])), test[1], pipeline.Options{}))
		if got := fmt.Sprint(a.Verdict, " ", a.Points, " of ", a.MaxPoints); got != test[2] {
			t.Errorf("%q gets %s, want %s", test[1], got, test[2])
		}
	}
}
