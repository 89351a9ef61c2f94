package judge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence"
	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/dialogue"
	"github.com/paraphrased/paraphrased/internal/evidence/exact"
)

// Reading is all that the readers found in an answer. It knows nothing of a teacher's marks, and never changes once
// it is made, so it can be kept and marked again and again.
type Reading struct {
	// Findings has one for each of the exercise's references, in their order.
	Findings []Finding
	evidence.Circumstances
	// Attempt is evidence.NoAttempt for a blank, a plea for help and the like.
	Attempt evidence.Attempt

	// earlierTurns counts the student's turns before the answer, and prompts has the tutor's, end to end.
	earlierTurns int
	prompts      string
	// claims counts the clauses and items of lists in the answer.
	claims int
	// remarks are the reasons that are about the answer as a whole.
	remarks Reasons
	// mayBeReworded is set if only words were read, and the answer has words of its own that could mean the key's.
	mayBeReworded bool
}

// TakenBack reports whether the student took back some of what they said.
func (r *Reading) TakenBack() bool { return r.remarks.Has(TakenBack) }

// facts are what marking must know of the evidence behind a finding.
type facts struct {
	misconception bool
	// hard has the conflicts of amounts, symbols and names, which no later reader may erase.
	hard []align.Conflict
	// unstated is the status that the finding would have if the reference were not stated.
	unstated Status
	// conflicting is set if the words show any conflict, and rival if another answer is offered beside this one.
	conflicting, rival bool
	// ruledOut is set if a rule has surely rejected the answer, or has found that it hedges.
	ruledOut bool
	offTopic bool
	// hasKeysWords is set if the answer has most of the wording's words, and saysMore if it has others too.
	hasKeysWords, saysMore bool
	// verbatim is set if the answer states the reference in the teacher's own words.
	verbatim bool
	// concealed is set if the answer has text that is hidden or struck out.
	concealed bool
	// instructs is set if the answer seems to tell its marker what to do.
	instructs bool
	// first and last are the numbers of the first and the last turn that state the reference. They are -1 if none does.
	first, last int
	// lastScore is the probability that the last of those turns states it.
	lastScore float64
	// readForMeaning is set if an encoder has read the answer.
	readForMeaning bool
}

var readingSteps = []step[reading]{
	{"other_idea", (*reading).excuseOtherIdeas},            // To state one expectation does not contradict another.
	{"put_right", (*reading).forgetMisconceptionsPutRight}, // A later turn that states an expectation ends a misconception.
	{"no_attempt", (*reading).findNoAttempt},               // A blank, gibberish, a plea or a question states nothing.
	{"taken_back", (*reading).noteRetraction},              // A retraction is noted, and doubted if it leaves nothing.
}

// reading is a Reading in the making.
type reading struct {
	Answers
	*Reading
	answer *evidence.Answer
}

// Read judges each reference of an answer's exercise. The misconceptions come last, since each must fit the answer
// better than the expectations do.
func (j Answers) Read(answer *evidence.Answer) *Reading {
	references := answer.Written.References
	r := &Reading{Findings: make([]Finding, len(references)), Circumstances: answer.Circumstances}
	r.Attempt, r.claims = answer.Whole.Attempt, len(evidence.Claims(answer.Whole.Text))
	r.earlierTurns, r.prompts = answer.EarlierTurns(), strings.Join(strings.Fields(strings.Join(answer.Prompts, " ")), " ")
	if len(references) == 0 && r.Attempt == evidence.Doubtful {
		r.Attempt = evidence.Attempted // With no reference to show what is wanted, only the marks can tell.
	}
	expected, instructs := 0.0, answer.Whole.Instructs()
	for _, misconceptions := range [...]bool{false, true} {
		for i, reference := range references {
			if reference.Misconception != misconceptions {
				continue
			}
			r.Findings[i] = j.find(answer, i, expected)
			j.noteFacts(answer, &r.Findings[i])
			r.Findings[i].instructs = instructs
			if !misconceptions {
				expected = max(expected, r.Findings[i].Score)
			}
		}
	}
	r.mayBeReworded = !j.usual().readsMeaning() && answer.Whole.MayBeReworded()
	run(readingSteps, j.Off, &reading{j, r, answer})
	return r
}

func (j Answers) noteFacts(answer *evidence.Answer, f *Finding) {
	const all = 0.99
	r, x := f.Reading, f.Reading.Alignment
	if f.unstated = f.Status; f.Status == Stated {
		without := *f
		j.unstate(&without)
		f.unstated = without.Status
	}
	f.conflicting, f.rival, f.concealed = len(x.Conflicts) > 0, r.Rival != nil, x.B.Source.Concealed
	f.ruledOut = r.Ruling.Decides() && (r.Ruling.Outcome != exact.Unproven || r.Ruling.Remark == exact.Hedged)
	f.hasKeysWords, f.saysMore = r.Coverage >= j.Settings.MostWords, x.B.Coverage(nil) < j.Settings.MostWords
	// One word of the key among many others may be there by chance, unless a rubric asks for a list.
	whole := x.A.Coverage(nil) >= all && (len(r.Terms) > 1 || r.InRubric() || !f.saysMore)
	f.verbatim = f.Status == Stated && (r.Ruling.Outcome == exact.Stated || whole && !f.conflicting && !f.rival)
	// Only an encoder can be sure that an answer is off the topic. By words, it is that nothing links the two.
	if f.readForMeaning = r.Encoder != nil; f.readForMeaning {
		f.offTopic = r.Encoder.Absent >= j.Settings.Sure && !j.bearsOn(r)
	} else {
		f.offTopic = !r.Ruling.Decides() && !answer.Related(r)
	}
}

// with returns the places of the expectations, or of the misconceptions, that have a status, the strongest first.
func with(findings []Finding, status Status, misconceptions bool) (references []int) {
	for i, f := range findings {
		if f.Status == status && f.misconception == misconceptions {
			references = append(references, i)
		}
	}
	slices.SortStableFunc(references, func(p, q int) int { return cmp.Compare(findings[q].strength, findings[p].strength) })
	return references
}

// excuseOtherIdeas makes an expectation absent if it is contradicted by no more than the stating of another.
// "Solar" does not contradict the expectation "wind" that stands beside it.
func (r *reading) excuseOtherIdeas() {
	stated := with(r.Findings, Stated, false)
	if len(stated) == 0 || r.usual().readsMeaning() && r.answer.Whole.SaysMoreThan(stated) {
		return
	}
	for _, i := range with(r.Findings, Contradicted, false) {
		f := &r.Findings[i]
		disputed := f.conflicting || f.ruled() || f.readForMeaning && f.Reading.Encoder.Contradicted >= r.Settings.Sure
		if !disputed || f.Reading.Alignment.A.Coverage(nil) <= r.Settings.ChanceCoverage {
			f.forget(func(reason Reason) bool { return reason.Conflict != nil || f.ruled() })
			f.setStatus(Absent)
			f.note(OtherIdea)
			f.Conflicts, f.unstated = nil, Absent
		}
	}
}

// findNoAttempt makes every reference absent from an answer that does not try. What only looks like talk or
// gibberish is an attempt after all if an encoder is sure that it states a reference, and is in doubt if it may.
func (r *reading) findNoAttempt() {
	var likeliest Finding
	for _, f := range r.Findings {
		if f.Score > likeliest.Score {
			likeliest = f
		}
	}
	looksLikeTalk := r.Attempt == evidence.Doubtful
	wonders := r.answer.Whole.Asking == dialogue.Wonders
	if r.answer.Latest.Asking != dialogue.Claims {
		defer r.remarks.note(Asks)
	}
	switch {
	case wonders && looksLikeTalk && likeliest.Status == Stated && !likeliest.Uncertain():
		r.Attempt = evidence.Attempted // The question holds the very idea that is wanted.
		return
	case r.Attempt == evidence.Attempted, !wonders && looksLikeTalk && likeliest.readForMeaning && likeliest.Score >= doubtful.To:
		return
	}
	for i, f := range r.Findings {
		f.unstated, f.verbatim = Absent, false
		r.Findings[i] = Finding{Status: Absent, Reading: f.Reading, facts: f.facts}
	}
	r.remarks.note(NoAttempt)
	if looksLikeTalk && likeliest.Score >= r.Rows[r.usual()].Stated.From {
		r.remarks.doubt(NearCut)
	}
}

// noteRetraction says that the student took something back. If that leaves nothing of their only turn it is a doubt,
// since the words may have been meant as a statement. So is a "no" that may only reject the turn before.
func (r *reading) noteRetraction() {
	switch {
	case r.earlierTurns > 0 && opensWithBareNo(r.answer.Latest) && len(with(r.Findings, Contradicted, false)) > 0:
		r.remarks.doubt(TakenBack)
	case r.answer.TakenBack:
		r.remarks.add(TakenBack, r.remarks.Has(NoAttempt) && r.earlierTurns == 0)
	}
}

// opensWithBareNo reports whether a turn starts with a "no" that can be read two ways, as in "no people buy less".
func opensWithBareNo(turn *evidence.View) bool {
	if len(turn.Tokens) < 2 || turn.Tokens[0].Norm != "no" {
		return false
	}
	next := turn.TermAt(1)
	return next >= 0 && turn.Terms[next].Kind != align.Pronoun
}

// Assess reads an answer, and marks it with no advice.
func (j Answers) Assess(answer *evidence.Answer) Assessment {
	return j.Mark(&answer.Written, j.Read(answer), Advice{})
}

// NextToReread returns the evidence that a costly reader should be asked about next, or nil. That is the likeliest
// of the findings that leave an assessment in doubt or, with always, of all that no rule has decided.
func (j Answers) NextToReread(a Assessment, always bool) *evidence.Reading {
	var next *Finding
	for i := range a.Findings {
		f := &a.Findings[i]
		inDoubt := a.Uncertain() && f.Uncertain() && f.Has(NearCut) || slices.ContainsFunc(a.Reasons, func(r Reason) bool {
			return r.Doubt && r.Reference == i && r.Code != NotCompared
		})
		rereadable := int(f.row)+1 < len(j.Rows) && Readers[f.row+1].OnDoubt
		if rereadable && (inDoubt || always) && (next == nil || f.Score > next.Score) {
			next = f
		}
	}
	if next == nil {
		return nil
	}
	return next.Reading
}
