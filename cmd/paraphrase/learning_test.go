package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
)

// tick types into the column teacher ideas.
func tick(t *testing.T, path, answer, ideas string) {
	edit(t, path, func(book *excelize.File) error {
		row := slices.IndexFunc(rowsOf(path, "Review"), func(row []string) bool { return row[1] == answer })
		return book.SetCellValue("Review", fmt.Sprint("H", row+1), ideas)
	})
}

func TestTickedIdeasGiveThePointsAndFollowTheKey(t *testing.T) {
	c := newClassroom(t, "Name,"+avoidMalaria+"\nAda,mesh and pills\nBo,garlic\n", fmt.Sprintf(malariaKey, 3, "1"))
	wantAll(t, c.grade(0)+fmt.Sprint(rowsOf(c.out, "Review")), "a) Sleep under a net.\nb) Drain", "d) (wrong) Boil")
	tick(t, c.out, "mesh and pills", "A, c")
	tick(t, c.out, "garlic", "none")
	c.grade(0)
	c.wantTotals("2 0")
	c.key = testenv.WriteFile(t, "key.csv", "question,reference,reference_2,reference_3,require\n"+avoidMalaria+
		",Take the tablets.,Sleep under a net.,Drain still water.,3\n")
	c.grade(0)
	wantAll(t, fmt.Sprint(rowsOf(c.out, "Review")), "b a a) Take")
	wantAll(t, fmt.Sprint(rowsOf(c.out, "Summary")), "Take the tablets. 1]", "Drain still water. 0]")
	mark(t, c.out, map[string]any{"mesh and pills": 3})
	wantAll(t, c.grade(1), "teacher and teacher ideas disagree")
	tick(t, c.out, "mesh and pills", "x")
	wantAll(t, c.grade(1), "type the letters")
}

func TestGradeSaysHowMuchIsStillWrongAndEvaluateReadsItsWorkbook(t *testing.T) {
	const question = "Why did Mia hide?"
	class, marks := "Name,"+question+"\n", map[string]any{}
	for i := range 40 {
		answer := fmt.Sprintf([]string{"she was ashamed of her coat %c", "it was raining %c"}[i%2], 'a'+i/2)
		if class += fmt.Sprintf("s%d,%s\n", i, answer); i < 14 {
			marks[answer] = 2 * (1 - i%2)
		}
	}
	c := newClassroom(t, class, "question,points,step\n"+question+",2,1\n")
	out, errs := command(t, 0, "grade", c.sheet, "--key", c.key, "--out", c.out)
	wantAll(t, out+errs, "learned from your marks alone", "You have not read 40 of the students' marks", `needs you next is "`+question)
	mark(t, c.out, marks)
	out, _ = command(t, 0, "grade", c.sheet, "--key", c.key, "--out", c.out)
	c.wantTotals(strings.TrimSpace(strings.Repeat("2 0 ", 20)))
	wantAll(t, out, "You have not read 26 of the students' marks. About ")
	wantAll(t, fmt.Sprint(rowsOf(c.out, "Review"), rowsOf(c.out, "Summary")), " spot check 0.9", "unread likely wrong at most]", " 26 ")
	out, _ = command(t, 0, "evaluate", c.out, "--examples", "10")
	wantAll(t, out, "4 answers", "weighted kappa is 1.000, and exact agreement is 100.0%")
	out, _ = command(t, 0, "evaluate", c.out)
	wantAll(t, out, "14 answers", "still wrong", "7 (50%)")
}

func TestEvaluateTakesPointsInPlaceOfLabels(t *testing.T) {
	const exercise = "What do seeds need?,Seeds need water.,Seeds need warmth.,2,4,"
	file := "question,reference,reference_2,require,max_points,answer,points\n" + exercise + "Seeds need water.,2\n" +
		exercise + "Seeds need water. Seeds need warmth.,4\n" + exercise + "idk,0\n" + exercise + "Seeds need warmth.,4\n"
	out, _ := command(t, 0, "evaluate", testenv.WriteFile(t, "marks.csv", file))
	wantAll(t, out, "weighted kappa is 0.800, and exact agreement is 75.0%")
	_, errs := command(t, 1, "evaluate", testenv.WriteFile(t, "marks.csv", file+exercise+"sun,5\n"))
	wantAll(t, errs, "line 6", "from 0 to the question's 4 points")
}

func TestAnAccentMayBeStoredApartFromItsLetter(t *testing.T) {
	c := newClassroom(t, "Name,Who helped Zoe\u0308?\nAda,her aunt\n", "question,reference\nWho helped Zo\u00eb?,Her aunt.\n")
	c.grade(0)
	c.wantTotals("1")
}

func TestAKeyMayNumberItsReferencesFromOne(t *testing.T) {
	for _, key := range []string{
		"Question text,Reference 1,Reference 2,Allow 1\nName a noble gas.,helium,neon,argon\n",
		"question,reference_1,reference_2,reference_3\nName a noble gas.,helium,neon,argon\n",
	} {
		c := newClassroom(t, "Name,Name a noble gas.\nAda,helium\nBo,neon\nCy,argon\nDi,oxygen\n", key)
		c.grade(0)
		c.wantTotals("1 1 1 0")
	}
}

func TestAKeysColumnsOfNotesAreReadAndShown(t *testing.T) {
	const question = "Give two features of alveoli."
	key := "question,reference,reference_2,Allow 2,Do not accept,ignore,worth_2,require,topic\n" + question +
		",thin walls,moist (accept damp),\"wet; lined with fluid\",thin cell walls,small,2,2,lungs\n"
	c := newClassroom(t, "Name,"+question+"\nAda,thin walls and wet\nBo,thin cell walls and damp\nCy,small\n", key)
	wantAll(t, c.grade(0), `the column "topic" is not read`)
	c.wantTotals("3 2 0")
	wantAll(t, fmt.Sprint(rowsOf(c.out, "Review")), "a) thin walls\n  ↳ do not accept: thin cell walls", "↳ allow: wet; lined with fluid; damp")
	tick(t, c.out, "small", "a")
	c.grade(0)
	c.wantTotals("3 2 1")
	out, _ := command(t, 0, "check", c.key)
	wantAll(t, out, "is read as 2 of these, for 3 points", "reference: thin walls | do not accept: thin cell walls | ignore: small")
	out, _ = command(t, 0, "check", c.key, "--json")
	wantAll(t, out, `"read_as":{"question":`, `"reject":["thin cell walls"]`)
	_, errs := command(t, 1, "grade", c.sheet, "--out", c.out, "--key", testenv.WriteFile(t, "key.csv", "question,reference,allow_2\n"+question+",thin,wet\n"))
	wantAll(t, errs, "allow_2 is filled in")
}
