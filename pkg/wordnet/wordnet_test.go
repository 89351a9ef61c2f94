package wordnet_test

import (
	"archive/zip"
	"cmp"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

var posByLetter = map[string]wordnet.POS{
	"n": wordnet.Noun,
	"v": wordnet.Verb,
	"a": wordnet.Adjective,
	"r": wordnet.Adverb,
}

func reference(t *testing.T, name string) (header []string, rows [][]string) {
	content := testenv.Must(os.ReadFile(filepath.Join(testenv.Data(t), "wordnet-reference", name)))
	for line := range strings.Lines(string(content)) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return rows[0], rows[1:]
}

// scores returns our values and the reference's for the pairs where it has one.
func scores(t *testing.T, measure wordnet.Measure) (got, want []float64) {
	db := testenv.Must(wordnet.Embedded())
	header, rows := reference(t, "word-pairs.tsv")
	column := slices.Index(header, string(measure))
	for _, row := range rows {
		score, defined := db.Similarity(measure, db.Senses(row[0], posByLetter[row[1]]),
			db.Senses(row[2], posByLetter[row[3]]))
		if defined != (row[column] != "NA") {
			t.Errorf("%s%v: defined is %v, but the reference has %s", measure, row[:4], defined, row[column])
		} else if defined {
			got, want = append(got, score), append(want, testenv.Must(strconv.ParseFloat(row[column], 64)))
		}
	}
	return got, want
}

func TestHierarchyMeasuresMatchReference(t *testing.T) {
	// The reference sorts a synset's depths as text, so that 10 is less than 8.
	// That bug, which we do not copy, moves 12 of its wup values.
	for measure, allowed := range map[wordnet.Measure]int{"path": 0, "lch": 0, "res": 0, "lin": 0, "jcn": 0,
		"wup": 12} {
		got, want := scores(t, measure)
		differing, worst := 0, 0.0
		for i := range got {
			if difference := math.Abs(got[i] - want[i]); difference > 1e-5+1e-6*want[i] {
				differing, worst = differing+1, max(worst, difference)
			}
		}
		if len(got) != 368 || differing > allowed || worst > 0.085 {
			t.Errorf("%s: %d of %d pairs differ, by up to %.3f", measure, differing, len(got), worst)
		}
	}
}

func ranks(values []float64) []float64 {
	sorted := slices.SortedFunc(slices.Values(values), cmp.Compare)
	result := make([]float64, len(values))
	for i, v := range values {
		first, _ := slices.BinarySearch(sorted, v)
		after, _ := slices.BinarySearch(sorted, math.Nextafter(v, math.Inf(1)))
		result[i] = float64(first+after-len(values)) / 2
	}
	return result
}

func TestGlossMeasuresRankLikeReference(t *testing.T) {
	for _, measure := range []wordnet.Measure{wordnet.Lesk, wordnet.Vector, wordnet.VectorPairs} {
		got, want := scores(t, measure)
		x, y := ranks(got), ranks(want)
		var xy, xx, yy float64
		for i := range x {
			xy, xx, yy = xy+x[i]*y[i], xx+x[i]*x[i], yy+y[i]*y[i]
		}
		spearman := xy / math.Sqrt(xx*yy)
		t.Logf("%s: Spearman %.3f", measure, spearman)
		if !(spearman >= 0.9) {
			t.Errorf("%s: Spearman %.3f, want at least 0.9", measure, spearman)
		}
	}
}

func TestBaseFormsMatchReference(t *testing.T) {
	db := testenv.Must(wordnet.Embedded())
	_, rows := reference(t, "morphy.tsv")
	for _, row := range rows {
		if got := cmp.Or(strings.Join(db.BaseForms(row[0], posByLetter[row[1]]), " "), "-"); got != row[2] {
			t.Errorf("BaseForms(%q, %s) = %q, want %q", row[0], row[1], got, row[2])
		}
	}
}

func TestOpenReadsADictFolder(t *testing.T) {
	archive := testenv.Must(zip.OpenReader("wordnet-3.0.zip"))
	defer archive.Close()
	dir := t.TempDir()
	if err := os.CopyFS(dir, archive); err != nil {
		t.Fatal(err)
	}
	db := testenv.Must(wordnet.Open(dir))
	for pos, want := range []int{117798, 11529, 21479, 4481} {
		if got := len(db.Lemmas(wordnet.POS(pos))); got != want {
			t.Errorf("%d %s lemmas, want %d", got, wordnet.POS(pos), want)
		}
	}
	if _, err := wordnet.Open(t.TempDir()); err == nil || !strings.Contains(err.Error(), "data.noun") {
		t.Errorf("an empty folder gave %v, want an error that names data.noun", err)
	}
}

// The two synsets are each other's hypernym, as two verbs are in Princeton's files.
const (
	cyclicData = "00000001 05 n 01 hen 0 002 @ 00000002 n 0000 ~ 00000002 n 0000 | a bird\r\n00000002 05 n 01 egg " +
		"0 003 @ 00000001 n 0000 ~ 00000001 n 0000 ! 00000001 n 0101 | laid\r\n"
	cyclicIndex = "egg n 1 0 1 0 00000002\nhen n 1 0 1 0 00000001\n"
	cyclicCount = "hen%1:05:00:: 1 3\n"
)

func dict(data, index, counts string) fstest.MapFS {
	files := fstest.MapFS{"cntlist.rev": {Data: []byte(counts)}}
	for _, pos := range posByLetter {
		for _, name := range []string{"data." + pos.String(), "index." + pos.String(), pos.String() + ".exc"} {
			files[name] = &fstest.MapFile{}
		}
	}
	files["data.noun"].Data, files["index.noun"].Data = []byte(data), []byte(index)
	return files
}

func TestLoadNamesTheFault(t *testing.T) {
	for want, files := range map[string]fstest.MapFS{
		`data.noun line 1: "zz" is not a number`: dict("00000001 05 n zz", "", ""),
		"a pointer to 00000009 in data.noun leads nowhere": dict("00000001 05 n 01 hen 0 001 @ 00000009 n 0000 | x",
			"", ""),
		"index.noun line 1: no synset at 00000007":     dict(cyclicData, "egg n 1 0 1 0 00000007", ""),
		`cntlist.rev line 1: "hen" is not a sense key`: dict(cyclicData, cyclicIndex, "hen 1 1"),
	} {
		if _, err := wordnet.Load(files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(cyclicData, cyclicIndex, cyclicCount)
	f.Fuzz(func(t *testing.T, data, index, counts string) {
		db, err := wordnet.Load(dict(data, index, counts))
		if err != nil {
			return
		}
		db.RelatedWords("egg", wordnet.Noun, wordnet.Antonym)
		for _, measure := range []wordnet.Measure{"path", "lch", "wup", "res", "lin", "jcn", "lesk", "vector",
			"vector_pairs"} {
			if score, _ := db.Similarity(measure, db.Senses("hen", wordnet.Noun),
				db.Senses("egg", wordnet.Noun)); !(score >= 0) {
				t.Errorf("%s = %v", measure, score)
			}
		}
	})
}
