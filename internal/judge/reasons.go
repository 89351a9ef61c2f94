package judge

import (
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/evidence/exact"
)

// Code names a kind of reason. Callers go by these, so none may change its meaning.
type Code string

// The codes. Each exact.Remark is one too.
const (
	SameText        Code = "same_text"
	SameValue       Code = "same_value"
	SameMeaning     Code = "same_meaning"
	OtherMeaning    Code = "other_meaning"
	Contradicts     Code = "contradicts"
	Incomplete      Code = "incomplete"
	NotStated       Code = "not_stated"
	Misconceived    Code = "misconception"
	Asks            Code = "asks"
	NoAttempt       Code = "no_attempt"
	AmountDiffers   Code = "amount_differs"
	TermDiffers     Code = "term_differs"
	Negated         Code = "negated"
	Opposite        Code = "opposite"
	RolesSwapped    Code = "roles_swapped"
	Outweighed      Code = "conflict_outweighed"
	NearCut         Code = "near_cut"
	NotCompared     Code = "not_compared"
	OtherWords      Code = "other_words"
	KeywordHeap     Code = "keyword_heap"
	NearerTheKey    Code = "nearer_the_key"
	RivalAnswer     Code = "rival_answer"
	OtherIdea       Code = "other_idea"
	ChangedByTurn   Code = "decided_by_turn"
	TakenBack       Code = "taken_back"
	Inconsistent    Code = "inconsistent"
	Markup          Code = "markup"
	ReadAgain       Code = "large_encoder"
	NoTime          Code = "large_encoder_skipped"
	TeachersMark    Code = "teacher_mark"
	LikeExamples    Code = "examples"
	UnlikeExamples  Code = "examples_disagree"
	TooFewMarks     Code = "too_few_marks"
	ExamplesUnread  Code = "examples_unread"
	LLMDecided      Code = "llm"
	LLMOverturned   Code = "llm_overturned"
	LLMFailed       Code = "llm_failed"
	LLMMisquoted    Code = "llm_misquoted"
	LLMDisagrees    Code = "llm_disagrees"
	LLMUnconfirmed  Code = "llm_unconfirmed"
	NotesUnread     Code = "notes_unread"
	LeftOut         Code = "left_out"
	Added           Code = "added"
	SentenceChanged Code = "sentence_changed"
	Restated        Code = "restatement"
)

// Details has a sentence for a teacher for each code. None gives a reference away.
var Details = map[Code]string{
	SameText:        "The words are the same.",
	SameValue:       "It is the same answer, written another way.",
	SameMeaning:     "It says the same thing.",
	OtherMeaning:    "The two texts do not say the same thing.",
	Contradicts:     "It says something that goes against the reference.",
	Incomplete:      "It says only a part of the reference.",
	NotStated:       "It does not say what the reference asks for.",
	Misconceived:    "It states a misconception.",
	NoAttempt:       "It makes no attempt at an answer.",
	Asks:            "The student asks a question.",
	AmountDiffers:   "An amount differs.",
	TermDiffers:     "A name, term or sign differs.",
	Negated:         "One text denies what the other says.",
	Opposite:        "One text has the opposite of a word in the other.",
	RolesSwapped:    "Two things have changed places.",
	Outweighed:      "Some words seem to conflict, but read as a whole the meaning is the same.",
	NearCut:         "It is too near the line to be sure.",
	NotCompared:     "It is written in a way that could not be compared for certain.",
	OtherWords:      "It may say the same in other words, which cannot be told without the encoder.",
	KeywordHeap:     "It lists the right words without making a statement.",
	NearerTheKey:    "It resembles a misconception, but is nearer to a right answer.",
	RivalAnswer:     "It offers another answer beside the right one.",
	OtherIdea:       "It states another idea, which does not go against this one.",
	ChangedByTurn:   "One turn of the dialogue decides this.",
	TakenBack:       "The student seems to take back what they said.",
	Inconsistent:    "It states enough, but also goes against a reference.",
	Markup:          "The text has an editor's tags, and was not sent as HTML.",
	ReadAgain:       "The large encoder read it too.",
	NoTime:          "There was no time to ask the large encoder.",
	TeachersMark:    "The teacher has marked this very answer.",
	LikeExamples:    "It is marked as the teacher marked other answers.",
	UnlikeExamples:  "The teacher's marks on other answers point the other way.",
	TooFewMarks:     "The question has no reference, and too few different marks to show what is wanted.",
	ExamplesUnread:  "The teacher's marks on other answers are still being read, and have not been used.",
	LLMDecided:      "The language model decided this.",
	LLMOverturned:   "The language model decided this, against the service's own verdict.",
	LLMFailed:       "The language model gave no usable reply.",
	LLMMisquoted:    "The language model quoted words that the student did not write, and was not believed.",
	LLMDisagrees:    "The language model disagrees with what the service found.",
	LeftOut:         "The second text leaves out a part of the first.",
	Added:           "The second text says something that the first does not.",
	SentenceChanged: "A sentence does not say the same as its counterpart.",
	Restated:        "The attempt and the passage were each read against the other.",
	LLMUnconfirmed:  "It may hedge, disown or hide something, so the language model's word does not settle it.",
	NotesUnread:     "The marking notes were not read, since only a language model can read them.",

	Code(exact.Hedged):     "It offers more than one answer.",
	Code(exact.NotExact):   "It is not written exactly as required.",
	Code(exact.NoUnit):     "It has no unit.",
	Code(exact.OtherOrder): "It has the items in another order, which may matter.",
	Code(exact.OtherForm):  "It may not be in the form that the question asks for.",
	Code(exact.Rounded):    "A number is given to a different number of digits.",
	Code(exact.OtherCode):  "The code differs from the key's, and it cannot be told whether it does the same.",
	Code(exact.Rejected):   "It says something that the mark scheme does not accept.",
	Code(exact.Ignored):    "It says only something that the mark scheme ignores.",
	Code(exact.SetAside):   "It mentions a misconception without holding it.",
	Code(exact.OtherTerm):  "It has some of the right words, in a name or term for something else.",
}

var outcomeCodes = map[exact.Outcome]Code{exact.Stated: SameValue, exact.Incomplete: Incomplete, exact.Absent: NotStated}

var conflictCodes = map[align.ConflictKind]Code{
	align.Quantity: AmountDiffers, align.Substitution: TermDiffers, align.Negation: Negated,
	align.Opposition: Opposite, align.SwappedRoles: RolesSwapped,
}

// NoReference is the Reference of a reason that is about a pair, or a whole answer.
const NoReference = -1

// Reason is what a step leaves when it acts.
type Reason struct {
	Code  Code
	Doubt bool
	// Reference is a place in the exercise.
	Reference int
	// Conflict, if set, is the one of the decision's conflicts that the reason is about.
	Conflict *align.Conflict
	// Part, if set, is the group of sentences that it is about. Its conflict is then that group's.
	Part *Part
}

// Reasons are in the order in which they arose.
type Reasons []Reason

// Uncertain reports whether any doubt remains. Nothing else makes a decision uncertain.
func (rs Reasons) Uncertain() bool {
	return slices.ContainsFunc(rs, func(r Reason) bool { return r.Doubt })
}

// Has reports whether some reason has a code.
func (rs Reasons) Has(code Code) bool {
	return slices.ContainsFunc(rs, func(r Reason) bool { return r.Code == code })
}

func (rs *Reasons) add(code Code, doubt bool) {
	*rs = append(slices.Clip(*rs), Reason{Code: code, Doubt: doubt, Reference: NoReference})
}

func (rs *Reasons) note(code Code) { rs.add(code, false) }

func (rs *Reasons) doubt(code Code) { rs.add(code, true) }

func (rs *Reasons) addConflict(c align.Conflict, doubt bool) {
	rs.add(conflictCodes[c.Kind], doubt)
	(*rs)[len(*rs)-1].Conflict = &c
}

// raiseNearCut adds that doubt, in the place where an earlier step has noted it if one has.
func (rs *Reasons) raiseNearCut() {
	if i := slices.IndexFunc(*rs, ofCodes(NearCut)); i >= 0 {
		*rs = slices.Clone(*rs)
		(*rs)[i].Doubt = true
	} else {
		rs.doubt(NearCut)
	}
}

// restate puts a code in the place of an earlier one that it outdates, or else adds it.
func (rs *Reasons) restate(code Code, outdated ...Code) {
	if i := slices.IndexFunc(*rs, ofCodes(outdated...)); i >= 0 {
		*rs = slices.Clone(*rs)
		(*rs)[i].Code = code
	} else {
		rs.note(code)
	}
}

// forget drops the reasons that no longer hold.
func (rs *Reasons) forget(test func(Reason) bool) { *rs = slices.DeleteFunc(slices.Clone(*rs), test) }

// settle lifts the doubts that pass a test. Copies of a decision keep theirs.
func (rs *Reasons) settle(test func(Reason) bool) {
	*rs = slices.Clone(*rs)
	for i, r := range *rs {
		(*rs)[i].Doubt = r.Doubt && !test(r)
	}
}

func anyReason(Reason) bool { return true }

func ofCodes(codes ...Code) func(Reason) bool {
	return func(r Reason) bool { return slices.Contains(codes, r.Code) }
}

// addRuling gives the reason for an exact rule's outcome.
func (rs *Reasons) addRuling(r exact.Ruling) {
	doubt := r.Outcome == exact.Unproven || r.Outcome == exact.Probable || r.Outcome == exact.Ambiguous
	switch {
	case r.Remark != "":
		rs.add(Code(r.Remark), doubt)
	case len(r.Conflicts) > 0:
		rs.addConflict(r.Conflicts[0], doubt)
	case doubt:
		rs.doubt(NotCompared)
	case r.Rule == "same_text" || r.Rule == "typed_alike" || r.Rule == "exact_match":
		rs.note(SameText)
	default:
		rs.note(outcomeCodes[r.Outcome])
	}
}

// withConflicts adds conflicts to others, but for any that lie where one already is.
func withConflicts(all []align.Conflict, more ...align.Conflict) []align.Conflict {
	for _, c := range more {
		all = slices.DeleteFunc(slices.Clone(all), func(old align.Conflict) bool {
			return old.A.Start < c.A.End && c.A.Start < old.A.End && old.B.Start < c.B.End && c.B.Start < old.B.End
		})
		all = append(all, c)
	}
	return all
}
