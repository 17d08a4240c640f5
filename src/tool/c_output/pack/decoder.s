# What the judge's assembler runs to get the program's bytes back; mod.rs describes the format.
# It goes into every C file, less these comments, and so its names are short.
#
# In `.altmacro` mode, `%EXPRESSION` passes a value as decimal text. An array is a family of
# symbols whose names end in such text. A bare word that names a parameter is replaced too.
#
#   .Lw0...  the five digits that end at each place in the input      P  the next bit's place
#   .Lc0...  for any 11 bits, the symbol whose word opens them, times 16, plus that word's width
#   .Lv0...  the units so far      A  their count      V  the value at hand
#   .Lb      the start of the code
.altmacro

# Stores the value in array n at index i, which should be A.
.macro keep n,i
.L\n\i=V
A=\i+1
.endm

# Fetches the value from array n at index i.
.macro load n,i
V=.L\n\i
.endm

# Reads b bits, and puts the bit t above them.
.macro take b,t=0
load w,%P/6+4
V=(V>>(30-P%6-\b))%(1<<\b)+(\t<<\b)
P=P+\b
.endm

# Emits a unit: a byte, or 65536 plus an address.
.macro put
.if V<256
.byte V
.else
.long .Lb+V-65540-.
.endif
.endm

# Emits the next n phrases, each unit through the macro m.
.macro unpack n,m=put
.rept \n
take 11
load c,%V
P=P-11+V%16
V=V/16
.if V/128==2
K=V
take %K/16-16,1
N=V+1
take %K%16,1
K=V
.rept N
load v,%A-K
\m
keep v,%A
.endr
.else
.if V>255
take 16,1
.endif
\m
keep v,%A
.endif
.endr
.endm

# Has the linker fill the next n holes of form f. They lie past h, and lead past t.
.macro holes n,h,f,t
.rept \n
take 16
K=V
take 16
.reloc \h+K,R_X86_64_\f,\t+V
.endr
.endm

# Gives each digit its value, and stores the input.
V=0
.irpc d,ALPHABET
.Ld\d=V
V=V+1
.endr
A=0
.irpc d,DIGITS
V=V%(1<<24)*64+.Ld\d
keep w,%A
.endr

# Fills the table. The list of widths is read once for each width, the shortest first.
A=0
N=0
.rept 11
N=N+1
P=0
.rept 385
take 4
.if V==N
V=P*4-16+N
.rept 2048>>N
keep c,%A
.endr
.endif
.endr
.endr
