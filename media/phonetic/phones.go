package phonetic

import (
	"slices"
	"strings"
)

// Phone is one of the model's sounds.
type Phone uint8

const phoneCount = 42

// phoneNames are ARPAbet's, in the model's order.
var phoneNames = strings.Fields("+NSN+ +SPN+ AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH SIL T TH UH UW V W Y Z ZH")

func phoneNamed(name string) Phone { return Phone(slices.Index(phoneNames, name)) }

var silence = phoneNamed("SIL")

// nearestPhones has the phone that is most like each symbol, or pair of symbols, of the International Phonetic Alphabet.
var nearestPhones = func() map[string]Phone {
	nearest := map[string]Phone{}
	for name, symbols := range map[string]string{
		"AA": "ɑ ɒ a ä", "AE": "æ", "AH": "ə ʌ ɐ ɘ œ ɤ", "AO": "ɔ oː", "AW": "aʊ au", "AY": "aɪ ai", "EH": "ɛ", "ER": "ɚ ɜ ɝ",
		"EY": "eɪ ei e", "IH": "ɪ ᵻ ɨ ʏ", "IY": "i", "OW": "oʊ əʊ ou o", "OY": "ɔɪ ɔø", "UH": "ʊ ø ɵ ɯ", "UW": "u y ʉ",
		"B": "b β ɓ", "CH": "tʃ tɕ ʧ", "D": "d ɖ ɗ ɾ", "DH": "ð", "F": "f ɸ", "G": "ɡ g ɣ ɟ ɢ", "HH": "h ɦ x χ ħ ʁ ʀ", "JH": "dʒ dʑ ʤ",
		"K": "k q c", "L": "l ɫ ɭ ʎ ɬ", "M": "m ɱ", "N": "n ɲ ɳ ɴ", "NG": "ŋ", "P": "p", "R": "ɹ r ɻ ɽ", "S": "s", "SH": "ʃ ʂ ɕ ç",
		"T": "t ʈ ʔ", "TH": "θ", "V": "v ʋ", "W": "w ɥ ʍ", "Y": "j ʝ", "Z": "z", "ZH": "ʒ ʐ ʑ",
	} {
		for symbol := range strings.FieldsSeq(symbols) {
			nearest[symbol] = phoneNamed(name)
		}
	}
	return nearest
}()

// FromIPA returns the phones that are nearest to a pronunciation. Marks of stress, length and tone are passed over.
func FromIPA(ipa string) (phones []Phone) {
	symbols := []rune(ipa)
	for i := 0; i < len(symbols); i++ {
		if phone, paired := nearestPhones[string(symbols[i:min(i+2, len(symbols))])]; paired {
			phones = append(phones, phone)
			i++
		} else if phone, known := nearestPhones[string(symbols[i])]; known {
			phones = append(phones, phone)
		}
	}
	return slices.Compact(phones)
}
