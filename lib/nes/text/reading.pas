{ Reading a text letter by letter, whether it is a passage, a string or a list of either.

  A letter is a byte: one of the constants below, or a character's number among those that windows can show. A passage
  is compressed, as src/assets/text/packing.h describes, and each language has its own tables for that, its book. }
unit reading;
{$mode objfpc}

interface

uses facts, glyphs, layers, scripts;

{ ==== For the other parts ==== }

const
  { src/assets/text/alphabet.h has the same numbers. }
  LetterEnd = 0;
  LetterNewLine = 1;
  LetterNewPage = 2;
  LetterPause = 3;
  LetterPlace = 4;     // The place's number follows.
  LetterContinue = 5;  // The two bytes of the number of the passage's next piece follow.
  LetterPassage = 6;   // Only in Values.
  LetterSpace = 7;

  { Written by src/assets/text/script_tables.c. }
  { The characters are in the order of their classes in src/assets/text/breaks.h, and these start all but the first. }
  FirstBreakingBefore = 0; [generated];
  FirstBreakingAround = 0; [generated];
  FirstBreakingAfter = 0; [generated];
  FirstTrailing = 0; [generated];
  MostWaitingSymbols = 1; [generated];

type
  TTextKind = (OnePassage, OneString, ListOfPassages, ListOfStrings);
  TText = record
    Kind: TTextKind;
    { Of a list, this is its first item. }
    Start: pbyte;
    Count: byte;
    ItemBytes: word;
    Book, Font: byte;
  end;
  { A place in a passage, or in a string. }
  TPosition = record
    Next: pbyte;
    { The bits that are left of the last byte, then a 1; or how many bytes of the string have been read. }
    Bits: byte;
  end;
  TReader = record
    Text: TText;
    At: TPosition;
    { The second halves of pairs. }
    WaitingCount: byte;
    Waiting: array[0..MostWaitingSymbols - 1] of byte;
    { Where it goes on after a passage that is a place's value. }
    Nesting: byte;
    Outer: array[0..1] of TPosition;
    { The next letter of a value, or 0. }
    ValueAt: word;
  end;

var
  { The text of the latest call, in the language and the font of that moment. }
  Given: TText;
  Reader: TReader;
  WindowFont: byte;
  { How many bytes LetterOfString has taken. }
  LetterBytes: byte;

procedure GivePassage(Text: passage);
procedure GiveString(Text: pbyte);
procedure GiveList(Kind: TTextKind; Items: pbyte; Count, ItemBytes: word);

procedure StartReading(const Text: TText);

{ Before a value changes: if the reader is in the middle of it, the rest is left out. }
procedure LeaveValue(Start, Past: word);

{ A character, LetterPause or a kind of break. It must not be called again after LetterEnd. }
function ReadLetter: byte;

function TileOfLetter(Letter, Font: byte): byte;
function LetterOfNumeral(Numeral: char): byte;

{ Of the character that starts At bytes into a string's text. }
function LetterOfString(Text: pbyte; At: byte): byte;

implementation

{ Written by src/assets/text/script_tables.c. }
type
  TBookPlace = byte; [generated];
const
  ReadsPassages = false; [generated];
  ReadsStrings = false; [generated];
  ReadsLists = false; [generated];
  HasPlaces = false; [generated];
  HasNestedPassages = false; [generated];
  HasLongPassages = false; [generated];
  { By font: where it starts in LetterTiles, which has the letters from the space on. }
  FontCount = 1; [generated];
  FontStarts: TNumberTable = (0); [generated];
  LetterTiles: TByteTable = (0); [generated];
  { For the digits, and then the minus sign. }
  NumeralLetters: array[0..10] of byte = (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0); [generated];
  { For strings: the letters of ASCII from the space on, and the other characters in rising order with theirs. }
  AsciiLetters: TByteTable = (0); [generated];
  OtherCount = 0; [generated];
  OtherCodes: TNumberTable = (0); [generated];
  OtherLetters: TByteTable = (0); [generated];
  { By language. }
  BookCount = 1; [generated];
  LanguageBooks: TByteTable = (0); [generated];
  { By book: how many of its symbols are letters, and where it starts in the tables that follow. }
  BookLetterCounts: TByteTable = (0); [generated];
  BookFirstLengths: TNumberTable = (0); [generated];
  BookFirstLetters: TNumberTable = (0); [generated];
  BookFirstPairs: TNumberTable = (0); [generated];
  BookFirstPieces: TNumberTable = (0); [generated];
  { By the length of a code: how many letters and pairs have it. }
  LengthLetters: TByteTable = (0); [generated];
  LengthPairs: TByteTable = (0); [generated];
  SymbolLetters: TByteTable = (0); [generated];
  PairFirsts: TByteTable = (0); [generated];
  PairSeconds: TByteTable = (0); [generated];
  { The first piece of each passage, and then the further pieces of the long ones. }
  PassagePieces: TPointerTable = (nil); [generated];

  NoBits = $80;
  MostItems = 127;

function BookOf(const Text: TText): byte; [always_inline];
begin
  if BookCount > 1 then Result := Text.Book else Result := 0;
end;

procedure Give(Kind: TTextKind; Start: pbyte);
begin
  Given.Kind := Kind;
  Given.Start := Start;
  if BookCount > 1 then Given.Book := LanguageBooks[ChosenLanguage];
  if FontCount > 1 then Given.Font := WindowFont;
end;

procedure GivePassage(Text: passage);
begin
  Give(OnePassage, nil);
  Given.Start := PassagePieces[word(BookFirstPieces[BookOf(Given)] + word(Text))];
end;

procedure GiveString(Text: pbyte); inline;
begin
  Give(OneString, Text);
end;

procedure GiveList(Kind: TTextKind; Items: pbyte; Count, ItemBytes: word);
begin
  Give(Kind, Items);
  if Count > MostItems then ReportLostText;
  if Count > MostItems then Given.Count := MostItems else Given.Count := byte(Count);
  Given.ItemBytes := ItemBytes;
end;

function TileOfLetter(Letter, Font: byte): byte; inline;
begin
  if FontCount > 1 then
    Result := LetterTiles[word(FontStarts[Font] + byte(Letter - LetterSpace))]
  else
    Result := LetterTiles[byte(Letter - LetterSpace)];
end;

function LetterOfNumeral(Numeral: char): byte;
begin
  if Numeral = '-' then Result := NumeralLetters[10] else Result := NumeralLetters[ord(Numeral) and 15];
end;

{ ---- Strings ---- }

function OtherLetter(Code: word): byte; inline;
var
  First, Past, Middle: byte;
begin
  First := 0;
  Past := OtherCount;
  while First < Past do
  begin
    Middle := byte((First + Past) shr 1);
    if OtherCodes[Middle] = Code then exit(OtherLetters[Middle]);
    if OtherCodes[Middle] < Code then First := Middle + 1 else Past := Middle;
  end;
  Result := LetterSpace;
end;

function LetterOfString(Text: pbyte; At: byte): byte; noinline;
var
  Lead: byte;
begin
  Lead := Text[At + 1];
  LetterBytes := 1;
  if (Lead = 13) and (At + 1 < Text^) and (Text[At + 2] = 10) then LetterBytes := 2;
  if (Lead = 10) or (Lead = 13) then exit(LetterNewLine);
  if Lead < ord(' ') then exit(LetterSpace);
  if Lead < $80 then exit(AsciiLetters[Lead - ord(' ')]);
  if OtherCount = 0 then exit(LetterSpace);
  Result := OtherLetter(word(CharacterCode(Text + At + 1, Text^ - At)));
  LetterBytes := CharacterBytes;
end;

function ReadFromString: byte; inline;
begin
  if Reader.At.Bits >= Reader.At.Next^ then exit(LetterEnd);
  Result := LetterOfString(Reader.At.Next, Reader.At.Bits);
  inc(Reader.At.Bits, LetterBytes);
end;

{ ---- Passages ---- }

function WithNextBit(Number: byte): byte; [always_inline];
var
  Bits: byte;
begin
  Bits := Reader.At.Bits;
  Reader.At.Bits := byte(Bits shl 1);
  if Bits = NoBits then
  begin
    Bits := Reader.At.Next^;
    inc(Reader.At.Next);
    Reader.At.Bits := byte(Bits shl 1) or 1;
  end;
  Result := byte(Number shl 1);
  if Bits >= $80 then inc(Result);
end;

function ReadRawByte: byte; noinline;
var
  Count: byte;
begin
  Result := 0;
  for Count := 8 downto 1 do Result := WithNextBit(Result);
end;

{ Rank counts the codes of this length that come before the bits that have been read. }
function ReadSymbol: byte; inline;
var
  Length: TBookPlace;
  Rank, Letter, Pair: byte;
begin
  Length := BookFirstLengths[BookOf(Reader.Text)];
  Rank := 0;
  Letter := 0;
  Pair := BookLetterCounts[BookOf(Reader.Text)];
  repeat
    Rank := WithNextBit(Rank);
    if Rank < LengthLetters[Length] then exit(byte(Letter + Rank));
    dec(Rank, LengthLetters[Length]);
    if Rank < LengthPairs[Length] then exit(byte(Pair + Rank));
    dec(Rank, LengthPairs[Length]);
    inc(Letter, LengthLetters[Length]);
    inc(Pair, LengthPairs[Length]);
    inc(Length);
  until false;
end;

function Unpack: byte;
var
  Symbol, Book: byte;
begin
  Book := BookOf(Reader.Text);
  if Reader.WaitingCount = 0 then
    Symbol := ReadSymbol
  else
  begin
    dec(Reader.WaitingCount);
    Symbol := Reader.Waiting[Reader.WaitingCount];
  end;
  while Symbol >= BookLetterCounts[Book] do
  begin
    dec(Symbol, BookLetterCounts[Book]);
    Reader.Waiting[Reader.WaitingCount] := PairSeconds[word(BookFirstPairs[Book] + Symbol)];
    inc(Reader.WaitingCount);
    Symbol := PairFirsts[word(BookFirstPairs[Book] + Symbol)];
  end;
  Result := SymbolLetters[word(BookFirstLetters[Book] + Symbol)];
end;

procedure StartPiece(Number: word); noinline;
begin
  Reader.At.Next := PassagePieces[word(BookFirstPieces[BookOf(Reader.Text)] + Number)];
  Reader.At.Bits := NoBits;
end;

{ A place's number follows the last half of any pair, so no symbol is waiting. }
procedure EnterPlace; inline;
var
  At: word;
begin
  At := ValueStarts[ReadRawByte];
  if not HasNestedPassages or (Values[At] <> LetterPassage) then
    Reader.ValueAt := At
  else if Reader.Nesting > high(Reader.Outer) then
    ReportLostText
  else
  begin
    Reader.Outer[Reader.Nesting] := Reader.At;
    inc(Reader.Nesting);
    StartPiece(Values[At + 1] or Values[At + 2] shl 8);
  end;
end;

procedure LeaveValue(Start, Past: word); inline;
begin
  if (Reader.ValueAt >= Start) and (Reader.ValueAt < Past) then Reader.ValueAt := 0;
end;

function ReadFromPassage: byte; inline;
var
  Low: byte;
begin
  repeat
    if HasPlaces and (Reader.ValueAt <> 0) then
    begin
      Result := Values[Reader.ValueAt];
      inc(Reader.ValueAt);
      if Result <> LetterEnd then exit;
      Reader.ValueAt := 0;
    end;
    Result := Unpack;
    if HasPlaces and (Result = LetterPlace) then
      EnterPlace
    else if HasLongPassages and (Result = LetterContinue) then
    begin
      Low := ReadRawByte;
      StartPiece(ReadRawByte shl 8 or Low);
    end
    else if HasNestedPassages and (Result = LetterEnd) and (Reader.Nesting <> 0) then
    begin
      dec(Reader.Nesting);
      Reader.At := Reader.Outer[Reader.Nesting];
    end
    else
      exit;
  until false;
end;

{ ---- Any text ---- }

function IsInString: boolean; inline;
begin
  Result := not ReadsPassages or ReadsStrings and odd(ord(Reader.Text.Kind));
end;

procedure StartItem; noinline;
begin
  Reader.At.Next := Reader.Text.Start;
  if IsInString then Reader.At.Bits := 0 else Reader.At.Bits := NoBits;
  if ReadsLists and ReadsPassages and (Reader.Text.Kind = ListOfPassages) then StartPiece(pword(Reader.Text.Start)^);
end;

procedure StartReading(const Text: TText);
begin
  Reader.Text := Text;
  Reader.WaitingCount := 0;
  if HasNestedPassages then Reader.Nesting := 0;
  if HasPlaces then Reader.ValueAt := 0;
  StartItem;
end;

{ In a list, only the end of an item ends a line. }
function ReadLetter: byte; noinline;
begin
  if IsInString then Result := ReadFromString else Result := ReadFromPassage;
  if not ReadsLists or (Reader.Text.Kind < ListOfPassages) then exit;
  if (Result = LetterNewLine) or (Result = LetterNewPage) then exit(LetterSpace);
  if (Result <> LetterEnd) or (Reader.Text.Count <= 1) then exit;
  dec(Reader.Text.Count);
  inc(Reader.Text.Start, Reader.Text.ItemBytes);
  StartItem;
  Result := LetterNewLine;
end;

end.
