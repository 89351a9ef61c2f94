package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
)

const (
	iceKey      = "question,reference\nWhy does ice float?,It is less dense.\nName two noble gases.,helium and neon\n"
	moodleStart = "Surname,Email address,State,Grade/10.00,"
)

// gradebook grades a class, and returns the gradebook with a bar after each row, and what was printed.
func (c *classroom) gradebook(args ...string) (rows, printed string) {
	c.t.Helper()
	path := filepath.Join(filepath.Dir(c.out), "Quiz 1.csv")
	out, errs := command(c.t, 0, append([]string{"grade", c.sheet, "--key=" + c.key, "--out", c.out, "--gradebook", path}, args...)...)
	return strings.ReplaceAll(string(testenv.Must(os.ReadFile(path))), "\n", "|"), out + errs
}

func TestEachSystemsExportGivesItsGradebook(t *testing.T) {
	for name, test := range map[string]struct{ sheet, key, want, said string }{
		"Moodle's own numbers": {
			sheet: moodleStart + "Response 1,Right answer 1,Response 2.a,Right answer 2.a,Response Bonus,Right answer Bonus\n" +
				"Ash,a@x.org,Finished,0,8,8,'-5,'-5,'+1,1\nBay,b@x.org,Finished,0,6,8,5,'-5,'-,1\n",
			want: "Surname,Email address,Quiz 1|Ash,a@x.org,3|Bay,b@x.org,0|",
		},
		"Moodle's attempts": {
			sheet: moodleStart + "Response 1,Right answer 1\nAsh,a@x.org,Finished,0,two,8\nAsh,A@x.org,Finished,0,8,8\n" +
				"Ash,a@x.org,Finished,0,one,8\nAsh,a@x.org,In progress,-,-,8\nBay,b@x.org,In progress,-,8,8\n",
			want: "Surname,Email address,Quiz 1|Ash,A@x.org,1|", said: "Bay, b@x.org has finished no attempt|xlsx: 2 students|best finished attempt",
		},
		"Moodle in German": {
			sheet: "Nachname,E-Mail-Adresse,Status,\"Bewertung/1,00\",Frage 1a,Antwort 1a,Richtige Antwort 1a\n" +
				"Ash,a@x.org,Beendet,0,Wie viele?,7,8\nAsh,a@x.org,In Bearbeitung,-,Wie viele?,8,8\n",
			want: "Nachname,E-Mail-Adresse,Quiz 1|Ash,a@x.org,0|",
		},
		"a total that is not known": {
			sheet: moodleStart + "Response 1,Right answer 1\nAsh,a@x.org,Finished,0,'-9.8,'-9.81\n",
			want:  "Surname,Email address,Quiz 1|", said: "needs your mark",
		},
		"Canvas's groups": {
			sheet: "name,id,sis_id,section,section_id,attempt,7: Why does ice float?,1.0,8: Name two noble gases.,1.0,9: Say more.,1.0,score\n" +
				"Ash,11,A1,\"A, B\",3,1,It is less dense.,0,,,no,0,0\nBay,12,A2,A,3,1,,0,,,,,0\n",
			key: iceKey, want: `Student,ID,Section,Quiz 1|Points Possible,,,1|Ash,11,"A, B",1|Bay,12,A,0|`, said: `"Say more." looks as if it holds answers`,
		},
		"Brightspace's types": {
			sheet: "Username,Attempt #,Attempt End,Q #,Q Type,Q Text,Answer,Answer Match\n" +
				"ash,1,9:10,1,WR,Why does ice float?,It is less dense.,\nash,1,9:10,2,FIB,Name two noble gases.,Blank 1,neon\n" +
				"ash,1,9:10,2,FIB,Name two noble gases.,Blank 2,helium\nbay,1,9:10,1,MC,Why does ice float?,It is less dense.,UnChecked\n" +
				"bay,1,9:10,1,MC,Why does ice float?,Magic,Checked\nbay,1,9:10,2,SA,Name two noble gases.,helium and neon,\n",
			key: iceKey, want: "Username,Quiz 1 Points Grade,End-of-Line Indicator|ash,2,#|bay,0,#|",
		},
		"Blackboard's HTML": {
			sheet: "Username,Full Name,Question ID,Question,Answer\nash,Ash,1,<p>Why does <b>ice</b>&nbsp;float?</p>,It is less dense.\n" +
				"ash,Ash,2,<p>Name two noble gases.</p>,<Unanswered>\n",
			key: iceKey, want: "Username,Quiz 1|ash,1|",
		},
		"a teacher's own sheet": {
			sheet: "Pupil,Why does ice float?,Name two noble gases.\n=Ash,It is less dense.,\nAverage,0.5,1\nTotal,1,\n",
			key:   iceKey, want: "Pupil,Quiz 1|'=Ash,1|", said: `row 4 is headed "Total"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClassroom(t, test.sheet, test.key)
			c.gradebook() // A rerun may replace it.
			rows, printed := c.gradebook()
			if wantAll(t, printed, strings.Split(test.said, "|")...); rows != test.want {
				t.Errorf("the gradebook is %s, want %s", rows, test.want)
			}
		})
	}
}

func TestAGradebookReplacesNothingElse(t *testing.T) {
	c := newClassroom(t, "Name,Response 1,Right answer 1\nAsh,8,8\n", "")
	wantAll(t, c.grade(1, "--gradebook", c.sheet), "--gradebook", "is an input")
	wantAll(t, c.grade(1, "--gradebook", testenv.WriteFile(t, "own.csv", "Name,Grade\nAsh,A\n")), "did not write")
	wantAll(t, c.grade(2, "--gradebook", c.out), "a name of its own")
	lacking := newClassroom(t, "Username,Q Type,Q Text,Answer\nash,FIB,Why does ice float?,Blank 1\n", iceKey)
	wantAll(t, lacking.grade(1), "Answer Match", "export it again")
}
