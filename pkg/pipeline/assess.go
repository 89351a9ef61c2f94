package pipeline

// Status is what an answer does with one reference.
type Status string

// The statuses. The set will not grow.
const (
	Stated       Status = "stated"
	PartlyStated Status = "partial"
	Contradicted Status = "contradicted"
	Absent       Status = "absent"
)

// Assessment is the result for one answer.
type Assessment struct {
	Verdict Verdict `json:"verdict"`
	// Score is the probability that the answer is correct.
	Score float64 `json:"score"`
	// Confidence is the probability that the teacher would give this mark: these points to the nearest Step or, where
	// there is no step, correct or not.
	Confidence float64 `json:"confidence"`
	// Uncertain is set when one of Reasons is a doubt.
	Uncertain bool     `json:"uncertain"`
	Reasons   []Reason `json:"reasons,omitempty"`
	// Feedback is for the student: the first hint that applies, or else words that give nothing away.
	Feedback string `json:"feedback,omitempty"`
	// BestReference is the ID of the reference behind the verdict, or nil.
	BestReference *string           `json:"best_reference"`
	References    []ReferenceResult `json:"references"`
	Notices       []Notice          `json:"notices"`
	Model         Model             `json:"model"`

	Points    float64 `json:"points"`
	MaxPoints float64 `json:"max_points"`
	// Extra lists the answer's claims that no reference covers.
	Extra []Span `json:"extra"`
	// DecidedBy says why the points may differ from what the references' statuses add up to. It is "teacher" if an
	// example has this very answer, and "examples" if her marks on others changed the result. It is "llm" if the
	// language model gave the statuses, and otherwise empty.
	DecidedBy   string       `json:"decided_by,omitempty"`
	Corrections []Correction `json:"corrections,omitempty"`
	// Opinion is the language model's reply, if there is one. A program may save it, and give it to Grader.Recall.
	Opinion string `json:"-"`
	// Standing is what a review goes by. It is exact even if the references are hidden, so show it to no student.
	Standing Standing `json:"-"`
}

// ReferenceResult is the result for one reference.
type ReferenceResult struct {
	ID     string `json:"id"`
	Status Status `json:"status"`
	// Score is the probability that the answer states the reference.
	Score     float64 `json:"score"`
	Uncertain bool    `json:"uncertain"`
	// In a conflict, A is in the reference and B in the answer.
	Conflicts []Conflict `json:"conflicts"`
	// Missing lists the parts of the reference that the answer lacks.
	Missing []Span `json:"missing"`

	// Evidence lists the parts of the answer that state or contradict the reference.
	Evidence []Evidence `json:"evidence"`

	// These are nil unless an explanation was asked for. Rules names those that fired.
	Dependency *DependencyResult `json:"dependency,omitempty"`
	PAS        *PASResult        `json:"pas,omitempty"`
	Encoder    *EncoderResult    `json:"encoder,omitempty"`
	Rules      []string          `json:"rules,omitempty"`
}

// Evidence is a part of the answer, or of the turn of history that Turn indexes.
type Evidence struct {
	Span
	Turn *int `json:"turn,omitempty"`
}
