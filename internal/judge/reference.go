package judge

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/exact"
	"github.com/paraphrased/paraphrased/internal/ml/ensemble"
)

// Status is what an answer does with one reference.
type Status string

// The statuses.
const (
	Stated       Status = "stated"
	Contradicted Status = "contradicted"
	PartlyStated Status = "partial"
	Absent       Status = "absent"
)

// Finding is the judgement of one reference.
type Finding struct {
	Status Status
	// Score is the probability that the reference is stated.
	Score float64
	Reasons
	// Reading is the evidence that decided, and Conflicts lie in its texts. Marking never looks at Reading, so
	// whoever keeps a finding may drop it.
	Reading   *evidence.Reading
	Conflicts []align.Conflict

	// row is the last reader that had an opinion on the reading, or ByRule.
	row Row
	// strength is the probability of Status, once the tests before it have failed.
	strength float64
	facts
}

// The first steps judge each wording against each view of what was said. Two then choose among
// those findings, and the last act on the one that is chosen.
var referenceSteps = []step[search]{
	{"exact_rule", each((*search).applyExactRule)},            // A named rule decides, where one applies.
	{"model", each((*search).applyModel)},                     // There are three tests in turn: stated, contradicted, partly stated.
	{"second_reading", each((*search).noteSecondReading)},     // The large encoder is weighed too, if it has read it.
	{"keyword_heap", each((*search).discountHeap)},            // A jumble of the right words is discounted and doubted.
	{"replaced_word", each((*search).discountReplacedWord)},   // By words alone, one essential word that is changed discounts it.
	{"nearer_the_key", each((*search).discountMisconception)}, // A misconception must fit better than any expectation.
	{"near_cut", each((*search).doubtNearCut)},                // A status that is less likely than min_confidence is doubted.
	{"best_wording", (*search).chooseWording},                 // The reference is stated if any wording is.
	{"latest_turn", (*search).chooseTurn},                     // The last turn that plainly states or contradicts it decides.
	{"soft_conflict", (*search).weighConflicts},               // A sure encoder outweighs a conflict of words.
	{"hard_conflict", (*search).keepHardConflicts},            // A conflict of amounts, symbols or names always casts doubt.
	{"rival_answer", (*search).doubtRival},                    // An answer that also holds a rival to the key is doubted.
}

// search is the judging of one reference.
type search struct {
	Answers
	answer *evidence.Answer
	// views has a finding for each wording: against the whole dialogue, and then against each turn.
	// The one that counts is kept first, in each view and of all views.
	views [][]Finding
	// expected is the best score of an expectation, when the reference is a misconception.
	expected float64
}

func (s *search) chosen() *Finding { return &s.views[0][0] }

func each(apply func(*search, *Finding)) func(*search) {
	return func(s *search) {
		for _, view := range s.views {
			for i := range view {
				apply(s, &view[i])
			}
		}
	}
}

func (j Answers) find(answer *evidence.Answer, reference int, expected float64) Finding {
	s := search{Answers: j, answer: answer, expected: expected}
	for _, v := range append([]*evidence.View{answer.Whole}, answer.Turns...) {
		var findings []Finding
		for _, r := range v.Readings {
			if r.Reference == reference {
				findings = append(findings, Finding{Status: Absent, Reading: r, facts: facts{misconception: r.Misconception, hard: r.Hard}})
			}
		}
		s.views = append(s.views, findings)
	}
	run(referenceSteps, j.Off, &s)
	f := s.chosen()
	f.first, f.last = s.turnsThatState()
	f.lastScore = s.scoreOfTurn(f.last)
	return *f
}

func (s *search) applyExactRule(f *Finding) {
	r := f.Reading
	if r.Ruling.Outcome == exact.Undecided || r.Ruling.Outcome == exact.Replaced {
		return
	}
	f.addRuling(r.Ruling)
	if !r.Ruling.Decides() {
		return
	}
	identical := exact.Identical(r.Text, r.Alignment.B.Text)
	f.row, f.Conflicts, f.strength = ByRule, r.Ruling.Conflicts, 1
	switch f.Score = s.Settings.scoreOf(r.Ruling.Outcome, identical); {
	case r.Ruling.Accepts():
		if f.Status = Stated; f.Score == 1 {
			f.restate(SameText, SameValue)
		}
	case r.Ruling.Outcome == exact.Contradicted:
		f.Status = Contradicted
	case r.Ruling.Outcome == exact.Incomplete:
		f.Status = PartlyStated
	}
	if r.Misconception && f.Status == Stated {
		f.restate(Misconceived, SameText, SameValue)
	}
}

// probability returns that of a status, by the readers that have an opinion on a finding's reading.
func (j Answers) probability(status Status, f *Finding) float64 {
	logOdds, row := j.LogOdds(status, f.Reading)
	if status == Stated {
		logOdds = j.Rows[row].Calibration.Apply(logOdds)
	}
	return ensemble.Sigmoid(logOdds)
}

// ruled reports whether an exact rule decided a finding.
func (f *Finding) ruled() bool { return f.row == ByRule }

func (s *search) applyModel(f *Finding) {
	if !f.ruled() {
		var logOdds float64
		logOdds, f.row = s.LogOdds(Stated, f.Reading)
		s.rescore(f, ensemble.Sigmoid(s.Rows[f.row].Calibration.Apply(logOdds)))
	}
}

var statusCodes = map[Status]Code{
	Stated:       SameMeaning,
	Contradicted: Contradicts,
	PartlyStated: Incomplete,
	Absent:       NotStated,
}

// rescore sets a finding's score, and the status that follows from it.
func (j Answers) rescore(f *Finding, score float64) {
	f.Score, f.strength, f.Conflicts = score, score, withConflicts(f.Reading.Alignment.Conflicts)
	if f.Reading.Ruling.Outcome == exact.Ambiguous {
		f.Conflicts = withConflicts(f.Conflicts, f.Reading.Ruling.Conflicts...)
	}
	if score >= j.Rows[f.row].Stated.From {
		f.setStatus(Stated)
	} else {
		j.unstate(f)
	}
}

// setStatus keeps a finding's reason true.
func (f *Finding) setStatus(status Status) {
	code := statusCodes[status]
	if f.Status = status; status == Stated && f.misconception {
		code = Misconceived
	}
	f.restate(code, SameText, SameValue, SameMeaning, Misconceived, Contradicts, Incomplete, NotStated)
}

// unstate gives a finding the status that it has if it is not stated. The models
// have learned from expectations, which a wrong answer tends to contradict or half
// state. An answer that differs from a misconception mostly ignores it.
func (j Answers) unstate(f *Finding) {
	r, p := f.Reading, j.Rows[max(f.row, Words)]
	f.strength = j.probability(Contradicted, f)
	if r.Coverage >= j.Settings.MostWords && slices.ContainsFunc(r.Alignment.Conflicts, isNegation) && f.row.readsMeaning() {
		f.strength = max(f.strength, p.Contradicted.From) // In a long answer, an encoder may miss that one sentence denies it.
	}
	if f.strength >= p.Contradicted.From &&
		(!r.Misconception || len(f.Conflicts) > 0) {
		if f.setStatus(Contradicted); len(f.Conflicts) == 0 {
			f.Conflicts = r.Alignment.Replacements
		}
		return
	}
	if f.strength = j.probability(PartlyStated, f); f.strength >= p.Partial.From && (!r.Misconception || j.bearsOn(r)) {
		f.setStatus(PartlyStated)
	} else {
		f.setStatus(Absent)
	}
}

func isNegation(c align.Conflict) bool { return c.Kind == align.Negation }

// bearsOn reports whether an answer has more of a wording's words than chance would give it.
func (j Answers) bearsOn(r *evidence.Reading) bool { return r.Coverage > j.Settings.ChanceCoverage }

// noteSecondReading says that a costly reader was asked, and what doubt it was asked about.
func (s *search) noteSecondReading(f *Finding) {
	if f.ruled() || !Readers[f.row].OnDoubt {
		return
	}
	if doubtful.holds(s.Above(f.row).probability(Stated, f)) {
		f.note(NearCut)
	}
	f.note(ReadAgain)
}

func (s *search) discount(f *Finding, why Code, doubt bool) {
	if !f.ruled() && (doubt || f.Score >= doubtful.From) {
		s.rescore(f, f.Score*s.Settings.Discount)
		f.add(why, doubt)
	}
}

// discountHeap cannot tell a jumble from an honest list, such as the steps that a question asks for.
// So only a model can be sure that one is wrong.
func (s *search) discountHeap(f *Finding) {
	if !f.ruled() && f.Score >= doubtful.From && f.Reading.IsHeap() {
		s.discount(f, KeywordHeap, !f.Reading.Misconception)
	}
}

// discountReplacedWord is for words alone, which would credit all the words that are left.
func (s *search) discountReplacedWord(f *Finding) {
	if f.Reading.Ruling.Outcome == exact.Replaced && !s.usual().readsMeaning() {
		s.discount(f, OtherWords, !f.Reading.Misconception)
	}
}

// discountMisconception holds an answer to a misconception only if it says what is wrong in it. Where
// that is not unmistakable, it must fit better than any expectation does, or be a claim of its own.
func (s *search) discountMisconception(f *Finding) {
	r := f.Reading
	if !r.Misconception || f.ruled() {
		return
	}
	apart := r.Apart || Readers[f.row].OnDoubt && f.Score > s.expected
	if !f.row.readsMeaning() {
		apart = r.Asserted() && f.Score > s.expected
	}
	most := s.Settings.MostWords
	switch whole := r.Unmistakable() && r.Coverage > most && r.Alignment.A.Coverage(nil) > most; {
	case whole && !f.row.readsMeaning():
		s.rescore(f, doubtful.moved(f.Score, true))
	case whole && s.expected >= doubtful.To: // Beside a right idea, an encoder often misses a wrong one.
		s.rescore(f, max(f.Score, s.Rows[f.row].Stated.From))
	case !r.Unmistakable() && !apart, r.Coverage == 0 && r.Alignment.A.Coverage(nil) > 0.5 && s.expected >= doubtful.To:
		// The second is an answer that states the key, and has only those of the misconception's words that the key has too.
		s.discount(f, NearerTheKey, false)
	}
}

func (Answers) doubtNearCut(f *Finding) {
	if !f.ruled() && f.confidence() < DefaultMinConfidence {
		f.raiseNearCut()
	}
}

// chooseWording takes a reference for stated if any of its wordings is. It doubts that if another is plainly denied.
func (s *search) chooseWording() {
	for _, view := range s.views {
		best, denied := 0, false
		for i, f := range view {
			r := f.Reading
			denied = denied ||
				f.Status == Contradicted && r.Coverage >= s.Settings.MostWords && len(r.Alignment.Conflicts) > 0
			isStated, wasStated := f.Status == Stated, view[best].Status == Stated
			if isStated && !wasStated ||
				isStated == wasStated && f.Score > view[best].Score &&
					(f.Status != Absent || view[best].Status == Absent) {
				best = i
			}
		}
		if changesOptionalWords(view[0]) && !view[best].ruled() {
			continue
		}
		if view[0], view[best] = view[best], view[0]; denied && view[0].Status == Stated && !view[0].ruled() {
			view[0].doubt(Inconsistent)
		}
	}
}

// changesOptionalWords reports whether an answer contradicts the words that a reference has in brackets. They may be left
// out, so "respiration" is a wording of "(aerobic) respiration", but that must not let "anaerobic respiration" pass.
func changesOptionalWords(own Finding) bool {
	return own.Status == Contradicted && slices.ContainsFunc(own.Conflicts, func(c align.Conflict) bool {
		return c.A.Start > 0 && own.Reading.Tokens[c.A.Start-1].Norm == "("
	})
}

// weighConflicts lets a sure encoder outweigh the conflicts that words show. Otherwise they
// cast doubt on a stated reference, or explain a contradiction.
func (s *search) weighConflicts() {
	switch f := s.chosen(); {
	case f.ruled() || len(f.Conflicts) == 0 || f.Status == Stated && len(f.Reading.Hard) > 0:
	case f.Status == Stated && f.row.readsMeaning() && !f.Uncertain():
		f.Conflicts = nil
		f.note(Outweighed)
	case f.Status == Stated || f.Status == Contradicted:
		f.addConflict(f.Conflicts[0], f.Status == Stated)
	}
}

func (s *search) keepHardConflicts() {
	if f := s.chosen(); f.Status == Stated && !f.ruled() {
		f.showHardConflicts()
	}
}

// showHardConflicts adds the conflicts of amounts, symbols and names to a finding, as a doubt.
func (f *Finding) showHardConflicts() {
	if hard := f.hard; len(hard) > 0 {
		f.Conflicts = withConflicts(f.Conflicts, hard...)
		f.addConflict(hard[0], true)
	}
}

func (s *search) doubtRival() {
	if f := s.chosen(); f.Status == Stated && !f.ruled() && f.Reading.Rival != nil {
		f.doubt(RivalAnswer)
	}
}
