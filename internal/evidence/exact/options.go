package exact

import (
	"math/bits"
	"slices"

	"github.com/paraphrased/paraphrased/internal/evidence/align"
	"github.com/paraphrased/paraphrased/internal/lexical/options"
)

// compareOptions rules where the key and the answer each pick among the question's options. A list without letters is
// left to the other rules, unless one of the two speaks of its items together, or the answer is only the wrong items.
func (c *Case) compareOptions() Ruling {
	const fewWords = 2
	key, keyed := c.Options.Keyed(c.A.Source.String())
	if !keyed {
		return c.compareLetters()
	}
	answer, picked := c.Options.Pick(c.B.Source.String())
	others := min(answer.Others, len(contentOf(c.B, c.Echoed)))
	wrongItems := len(key.Order) > 1 && answer.Picked != key.Picked && answer.Others == 0 && !c.AmongOthers &&
		asksFor(c.Question, len(key.Order)) >= len(key.Order)
	if !picked || !c.Options.Lettered && !key.Together && !answer.Together && !wrongItems || others > fewWords && !answer.ByLetter {
		return Ruling{}
	}
	several := bits.OnesCount16(uint16(answer.Picked)) > 1
	switch hasKey := key.Picked != 0 && answer.Picked&key.Picked == key.Picked; {
	case answer.Picked == key.Picked && (!answer.Hedged || !several):
		if others > 0 && !answer.ByLetter && !answer.Together && !key.Together {
			return Ruling{} // The other words may change what the option's own say.
		}
		return c.compareOrderOfOptions(key, answer)
	case c.AmongOthers && hasKey && answer.Picked&^c.Keyed == 0 && !answer.Hedged:
		return c.compareOrderOfOptions(key, answer)
	case hasKey && (c.AmongOthers || others > fewWords):
		return Ruling{Outcome: Unproven, Remark: Hedged} // It may name the others only to rule them out.
	case c.AmongOthers:
		return Ruling{Outcome: Absent}
	case answer.Picked != 0 && answer.Picked&^key.Picked == 0 && !answer.Hedged:
		return Ruling{Outcome: Incomplete}
	case hasKey:
		return contradiction(align.Substitution, c.A.All(), c.B.All()).because(Hedged)
	}
	return contradiction(align.Substitution, c.A.All(), c.B.All())
}

// compareOrderOfOptions rules on an answer that has every option of the key. Their order counts where the question asks
// for one. It may count where the key does not keep to the question's order, or spells out every option.
func (c *Case) compareOrderOfOptions(key, answer options.Choice) Ruling {
	said := slices.DeleteFunc(answer.Order, func(option int) bool { return !slices.Contains(key.Order, option) })
	switch asked := c.Order != AnyOrder; {
	case key.Together || len(key.Order) < 2 || answer.Together && !asked:
	case asked && (answer.Together || hasWord(c.B.Text, reorderings) || hasWord(c.B.Text, lessThan)):
		return Ruling{Outcome: Unproven} // The order in which it names them need not be the one that it means.
	case slices.Equal(said, key.Order):
	case asked:
		return contradiction(align.SwappedRoles, c.A.All(), c.B.All())
	case !slices.IsSorted(key.Order):
		return Ruling{Outcome: Unproven, Remark: OtherOrder}
	case len(key.Order) == len(c.Options.Texts):
		return Ruling{Outcome: Probable, Remark: OtherOrder}
	}
	return Ruling{Outcome: Stated}
}

// compareLetters rules where the options are themselves letters, as blood groups are. It is sure only of what holds
// whichever way each letter is meant.
func (c *Case) compareLetters() Ruling {
	key, answer := c.Options.MeaningOf(c.A.Source.String()), c.Options.MeaningOf(c.B.Source.String())
	switch {
	case key.Possible == 0 || answer.Possible == 0:
		return Ruling{}
	case key == answer:
		return Ruling{Outcome: Stated}
	case key.Likely == answer.Likely:
		return Ruling{Outcome: Probable}
	case key.Possible&answer.Possible != 0:
		return Ruling{Outcome: Unproven}
	case c.AmongOthers:
		return Ruling{Outcome: Absent}
	}
	return contradiction(align.Substitution, c.A.All(), c.B.All())
}
