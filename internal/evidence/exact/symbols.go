package exact

import (
	"regexp"
	"slices"
	"strings"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// use is an operator with the operands nearest to it, which may be "".
type use struct {
	atom
	left, right string
	span        syntax.Range
}

// maxUses bounds the work on a text that is all operators.
const maxUses = 64

func usesOf(atoms []atom) (uses []use) {
	atoms = slices.DeleteFunc(slices.Clone(atoms), func(a atom) bool { return a.class == bracket })
	for i, a := range atoms {
		if a.class == operand || len(uses) == maxUses {
			continue
		}
		u := use{atom: a, span: a.Range}
		if i > 0 && atoms[i-1].class == operand {
			u.left, u.span.Start = atoms[i-1].text, atoms[i-1].Start
		}
		if i+1 < len(atoms) && atoms[i+1].class == operand {
			u.right, u.span.End = atoms[i+1].text, atoms[i+1].End
		}
		uses = append(uses, u)
	}
	return uses
}

// mirrors gives the operator that means the same with its operands exchanged.
var mirrors = map[string]string{
	"+": "+", "*": "*", "=": "=", "==": "==", "===": "===", "!==": "!==", "≠": "≠", "&&": "&&", "||": "||", "<": ">", ">": "<", "≤": "≥", "≥": "≤",
}

func (u use) agrees(v use) bool {
	return u.text == v.text && u.left == v.left && u.right == v.right || mirrors[u.text] == v.text && u.left == v.right && u.right == v.left
}

// clash returns how v says something else of u's operands, or "".
func (u use) clash(v use) align.ConflictKind {
	switch {
	case u.class != v.class || u.loose && v.loose || u.agrees(v):
		return ""
	case u.text == "==" && v.loose || v.text == "==" && u.loose:
		return "" // "is" stands for either
	case u.left == v.left && (u.right == v.right || u.left == "" && u.text != v.text && min(len(u.right), len(v.right)) == 0):
		return align.Substitution
	case u.left == v.right && u.right == v.left && u.left != "" && u.right != "":
		return align.SwappedRoles
	}
	return ""
}

// compareSymbols finds a name with another sign, or operands with another operator or in another order.
func (c *Case) compareSymbols() Ruling {
	inA, inB := atomsOf(c.A.Text), atomsOf(c.B.Text)
	has := func(atoms []atom, name atom) bool {
		for i, a := range atoms {
			hyphenated := name.sign == "-" && i+2 < len(atoms) && atoms[i+1].text == "-" && !atoms[i+2].isShort() // "F1- score"
			if a.text == name.text && (a.sign == name.sign || hyphenated) {
				return true
			}
		}
		return false
	}
	for _, sides := range [...][2][]atom{{inA, inB}, {inB, inA}} {
		for _, signed := range sides[0] {
			if signed.sign == "" || has(sides[1], signed) {
				continue
			}
			if j := slices.IndexFunc(sides[1], func(a atom) bool { return a.text == signed.text && !has(sides[0], a) }); j >= 0 {
				if &sides[0][0] == &inA[0] {
					return contradiction(align.Substitution, signed.Range, inB[j].Range)
				}
				return contradiction(align.Substitution, inA[j].Range, signed.Range)
			}
		}
	}
	if c.A.Negations() != c.B.Negations() {
		return Ruling{}
	}
	// A program or a long working can do the same with other operators.
	const most = 6
	usesA, usesB := usesOf(inA), usesOf(inB)
	for _, u := range usesA {
		for _, v := range usesB {
			if max(len(usesA), len(usesB)) > most && len(c.A.Tokens) != len(c.B.Tokens) || u.left == "" && len(usesB) > 2 {
				break
			}
			if kind := u.clash(v); kind != "" && !slices.ContainsFunc(usesB, u.agrees) && !slices.ContainsFunc(usesA, v.agrees) {
				return contradiction(kind, u.span, v.span)
			}
		}
	}
	return c.compareStages(inA, inB)
}

// compareStages finds something that has crossed an arrow.
func (c *Case) compareStages(inA, inB []atom) Ruling {
	isArrow := func(a atom) bool { return a.class == arrow }
	if !slices.ContainsFunc(inA, isArrow) || !slices.ContainsFunc(inB, isArrow) {
		return Ruling{}
	}
	stages := func(atoms []atom) map[string]int {
		const several = -1
		found, stage := map[string]int{}, 1
		for _, a := range atoms {
			switch {
			case a.class == arrow:
				stage++
			case a.class != operand:
			case found[a.text] != 0 && found[a.text] != stage:
				found[a.text] = several
			default:
				found[a.text] = stage
			}
		}
		return found
	}
	a, b := stages(inA), stages(inB)
	for _, p := range inA[:min(len(inA), maxUses)] {
		for _, q := range inA[:min(len(inA), maxUses)] {
			if min(a[p.text], b[q.text]) > 0 && a[p.text] < a[q.text] && b[p.text] > b[q.text] {
				return contradiction(align.SwappedRoles, all(c.A.Text), all(c.B.Text))
			}
		}
	}
	return Ruling{}
}

// formula is the sides of an equation or a chain, each in a standard order, and what joins them.
type formula struct{ sides, joints []string }

func formulaOf(atoms []atom) (f formula) {
	for {
		end := slices.IndexFunc(atoms, func(a atom) bool { return a.class == relation || a.class == arrow })
		if end < 0 {
			f.sides = append(f.sides, standardOrder(atoms))
			break
		}
		f.sides, f.joints = append(f.sides, standardOrder(atoms[:end])), append(f.joints, atoms[end].text)
		atoms = atoms[end+1:]
	}
	if len(f.joints) == 1 && mirrors[f.joints[0]] != "" && f.sides[0] > f.sides[1] {
		slices.Reverse(f.sides)
		f.joints[0] = mirrors[f.joints[0]]
	}
	return f
}

var raisedSigns = strings.NewReplacer("+", "⁺", "-", "⁻")

var bracketed = regexp.MustCompile(`^(\([^()]*\))+$`)

// standardOrder sorts the terms of a plain sum or a plain product. It does no algebra.
func standardOrder(atoms []atom) string {
	var text strings.Builder
	for _, a := range atoms {
		text.WriteString(a.text + raisedSigns.Replace(a.sign))
	}
	if product := strings.ReplaceAll(text.String(), ")*(", ")("); bracketed.MatchString(product) {
		return "(" + strings.Join(slices.Sorted(strings.SplitSeq(product[1:len(product)-1], ")(")), ")(") + ")"
	}
	if strings.ContainsAny(text.String(), "-/()") {
		return strings.ReplaceAll(text.String(), "*(", "(")
	}
	terms := strings.Split(text.String(), "+")
	for i, term := range terms {
		factors := strings.Split(term, "*")
		if len(factors) == 1 && len(term) <= 3 && !strings.ContainsAny(term[min(1, len(term)):], "0123456789^√.") && len(atoms) > 0 && !isWordy(atoms) {
			factors = strings.Split(term, "") // IR is I × R
		}
		slices.Sort(factors)
		terms[i] = strings.Join(factors, "*")
	}
	slices.Sort(terms)
	return strings.Join(terms, "+")
}

func isWordy(atoms []atom) bool {
	return slices.ContainsFunc(atoms, func(a atom) bool { return a.class == operand && !a.isShort() && len([]rune(a.text)) > 2 })
}

// compareFormulas accepts the same formula in other signs or another order. Two that
// are all symbols and differ may yet be equal by algebra, so they are left unproven.
func (c *Case) compareFormulas() Ruling {
	inA, inB := atomsOf(c.A.Text), atomsOf(c.B.Text)
	isFirm := func(a atom) bool {
		return a.class != operand && a.class != bracket && !a.loose && a.text != "=" || a.sign != ""
	}
	symbolic := isCall(c.A.Text, inA) || isEquation(c.A.Text, inA)
	if !symbolic && !slices.ContainsFunc(inA, isFirm) || len(inB) == 0 || c.A.Negations() != c.B.Negations() || hasWord(c.B.Text, map[string]bool{"or": true}) {
		return Ruling{}
	}
	a, b := formulaOf(inA), formulaOf(inB)
	// "length × width" answers "area = length × width", and the reverse.
	isSideOf := func(part, whole formula, atoms []atom) bool {
		return len(part.joints) == 0 && slices.Equal(whole.joints, []string{"="}) && slices.Contains(whole.sides, part.sides[0]) && slices.ContainsFunc(atoms, isFirm)
	}
	switch {
	case slices.Equal(a.sides, b.sides) && slices.Equal(a.joints, b.joints), isSideOf(a, b, inA), isSideOf(b, a, inB):
		return Ruling{Outcome: Stated}
	case len(inA) == 1 && inA[0].class != operand && len(c.B.Terms) <= 3 && slices.EqualFunc(inA, slices.DeleteFunc(slices.Clone(inB), func(a atom) bool { return !isFirm(a) }), sameAtom):
		return Ruling{Outcome: Stated} // the answer is an operator
	case !isWordy(inA) && !isWordy(inB) && (symbolic || hasOperator(inA)) && (hasOperator(inB) || len(a.joints) == 0) && len(b.joints) <= 1:
		return Ruling{Outcome: Unproven}
	}
	return Ruling{}
}

func sameAtom(a, b atom) bool { return a.text == b.text }

// compareCodes is for a reference that is one formula or label, such as H2O. No model
// may take another for it.
func (c *Case) compareCodes() Ruling {
	wanted, said := contentOf(c.A, c.Given), contentOf(c.B, c.Echoed)
	if len(wanted) != 1 || len(said) != 1 || c.A.Matches[wanted[0]].Strength > 0 || c.OneOfSeveral {
		return Ruling{}
	}
	a, b := &c.A.Terms[wanted[0]], &c.B.Terms[said[0]]
	if isCode(a) && isCode(b) {
		return contradiction(align.Substitution, a.Range, b.Range)
	}
	return Ruling{}
}
