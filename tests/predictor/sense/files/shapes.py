"""Made-up rows in the shapes in which lists of words are published."""

WORDS = ["basket", "candle", "garlic", "lemon"]
NONCES = ["dosket", "crondle", "zorlic", "flumon"]
CUTS = ["bas-ket", "can-dle", "gar-lic", "le-mon"]
SOUNDS = ["B AE1 S K AH0 T", "K AE1 N D AH0 L", "G AA1 R L IH0 K", "L EH1 M AH0 N"]
SAMPA = ["bAskIt", "k{ndl", "gAlIk", "lEm@n"]


def shaped(row, top="", end=""):
    rows = zip(WORDS, NONCES, CUTS, SOUNDS, SAMPA, strict=True)
    lines = [
        row.format(
            w=w, W=w.upper(), T=w.title(), n=n, cut=cut, arpa=arpa, sampa=sampa, i=i, f=9000 // i,
            pos="NVNN"[i - 1], ncut=f"{n[:-3]}-{n[-3:]}",
        )
        for i, (w, n, cut, arpa, sampa) in enumerate(rows, 1)
    ]  # fmt: skip
    return "\n".join(filter(None, [top, *lines, end])) + "\n"


REAL_SHAPES = {
    "SUBTLEX-US": shaped("{w}\t{f}\t{i}\t{i}.25", "Word\tFREQcount\tCDcount\tLg10WF"),
    "SUBTLEX-UK": shaped("{w}\t{f}\t{pos}\t{w}", "Spelling\tFreqCount\tDomPoS\tDomPoSLemma"),
    "SUBTLEX-DE": shaped("{T};{f};1;{i},25", "Word;WFfreqcount;spell-check OK (1/0);lgSUBTLEX"),
    "SUBTLEX-CH": shaped(
        "{w}\t{f}\t{i}", '"Total word count: 33,546"\t\t\n"Contexts: 6,243"\t\t\nWord\tWCount\tW-CD'
    ),
    "SUBTLEX-IT": shaped('"{i}","{w}",{f}', '"","spelling","FREQcount"'),
    "Lexique": shaped(
        "{w}\t{sampa}\t{w}\tNOM\t{i}.5\t{cut}", "ortho\tphon\tlemme\tcgram\tfreqfilms2\torthosyll"
    ),
    "Lexique, numbered": shaped("{w}\t{sampa}\t{w}\t{i},5", "1_ortho\t2_phon\t3_lemme\t9_freq"),
    "CELEX": shaped("{i}\\{w}\\{f}\\1\\B\\{f}\\0\\{cut}"),
    "WebCelex": shaped("{i}\\{w}\\{f}", "IdNum\\Word\\Cob"),
    "ELP": shaped(
        '"{w}","6","{i},204","{sampa}","#"', '"Word","Length","Freq_HAL","Pron","I_Mean_RT"'
    ),
    "BLP": shaped("{w}\tW\t6{i}0.5\n{n}\tN\t7{i}0.5", "spelling\tlexicality\trt"),
    "FLP": shaped("{w},25,0.0{i}", "item,ntrials,err"),
    "Wuggy's lexicon": shaped("{w}\t{cut}\t{i}.5"),
    "Hunspell": shaped("{w}/SM", "4"),
    "Hunspell, numeric flags": shaped("{w}/{i},20{i}", "4"),
    "Hunspell, with morphology": shaped("{w}/S po:noun", "4\n# A licence"),
    "CMUdict": shaped("{w} {arpa}", end="lemon(2) L IH0 M AA1 N # foreign"),
    "CMUdict 0.7": shaped("{W}  {arpa}", ';;; # A licence, in words\n;;;\n"QUOTE  K W OW1 T'),
    "IPA dictionary": shaped("{w}\t/ˈ{n}/"),
    "counts": shaped("{w} {f}"),
    "counts with a decimal comma": shaped("{w} {i},25"),
    "uniq -c": shaped("   {f} {w}"),
    "rank first": shaped("{i}\t{w}\t{f}"),
    "rank first, spaces": shaped("{i} {f}.25 {w}", "rank ipm word"),
    "numbered": shaped("{i}. {w}"),
    "Leipzig": shaped("{i}\t{w}\t{f}", '9\t"\t70'),
    "BNC": shaped("{f} {w} nn{i} 4{i}"),
    "COCA": shaped("{i}\t{w}\t{pos}\t{f}", "* A sample, free to use.\n\nrank\tlemma\tPoS\tfreq"),
    "comments": shaped("{w}", "# My list, of 2024\n# word, count\n#", "# the end"),
    "a title": shaped("{w}", "Words of Experiment 2\n"),
    "a title with a comma": shaped("{w},{f}", "Table 1, final\n\nNoun,Count"),
    "a title and facts": shaped("{w},{f}", "Stimuli\nAuthor,Someone\nword,count"),
    "R's write.table": shaped('"{i}"\t"{w}"\t{f}', '"word"\t"count"'),
    "pandas, no name": shaped("{i},{w}", ",0"),
    "Sketch Engine": shaped('"{w}",{f}', '"corpus","mine"\n"subcorpus","-"\n"Item","Frequency"'),
    "SUBTLEX-ESP": "Word\tN\t\tWord\tN\nbasket\t1\t\tcandle\t2\ngarlic\t4\t\tlemon\t5\n",
    "a row of totals": shaped("{w},{cut},{i}", "word,cut,n", "Total,,10"),
    "pandas": shaped("{i},{w}", ",word"),
    "German": shaped("{T};{pos}", "Wort;Wortart"),
    "an unknown header": shaped("{w},long", "Noun,Length"),
    "conditions, no header": shaped("{w},{pos}"),
    "Wuggy's output": shaped("{w},{cut},{n},N", "word,segments,pseudoword,statistics_lexicality"),
}
NONCE_SHAPES = {
    "Wuggy's window": shaped("{w}\t{n}\tN\t2.{i}", "Word\tMatch\tLexicality\tOld20"),
    "Wuggy's window, in syllables": shaped("{cut}\t{ncut}", "Word\tMatch"),
    "Wuggy's output": REAL_SHAPES["Wuggy's output"],
    "ARC": shaped("{n}\t{sampa}\t{i}", "Nonword\tPronunciation\tNN"),
    "ARC, no header": shaped("{n} {i} {f}"),
    "ELP": shaped("{n},6,8{i}0.5", "Word,Length,NWI_Mean_RT"),
    "BLP": REAL_SHAPES["BLP"],
    "ids first": shaped("it_{i},{n},{pos}", "item_id,pseudoword,condition"),
    "a stimulus list": shaped("{n},{pos}", "Stimulus,Condition"),
    "our own": shaped("{n},{w}", "word,seed_word"),
}
