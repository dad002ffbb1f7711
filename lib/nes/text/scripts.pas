{ Scripts: their languages, and the values of their places. }
unit scripts;
{$mode objfpc}

interface

uses facts, layers, reading, tiles, windows;

{ ---- Scripts ---- }

type
  { What nes.texts gives. Its members are its passages and its places. }
  text_script = byte; [opaque(E4004, 'name a constant that nes.texts gives'), names(scripts)];
  { A passage, such as Script.Greeting. It takes two bytes, and variables and constant arrays can have this type. }
  passage = word; [opaque(E4004, 'name a passage of a script, as in Script.Greeting'), names(passages)];
  { A place for a value, such as Script.Gold. }
  text_place = byte; [opaque(E4004, 'name a place of a script, as in Script.Gold for {Gold}'), names(places)];

{ A script, from a text file of named passages. Any further files hold its translations, which are the languages from 1
  on. }
function texts(const Path: string; const Path1: string = ''; const Path2: string = ''; const Path3: string = '';
  const Path4: string = ''; const Path5: string = ''; const Path6: string = ''; const Path7: string = ''): text_script;
  [asset(texts)];

{ Chooses the language of the passages that are shown from now on. One that is never chosen takes no ROM. }
procedure set_language(Language: 0..7); [window(language)];

{ Says what a place shows from now on, in every passage that has it. A string is copied, up to 32 characters of it. }
procedure set_value(Place: text_place; Value: longint); overload; [window(value)];
procedure set_value(Place: text_place; const Value: string); overload; [window(value)];
procedure set_value(Place: text_place; Value: passage); overload; [window(value)];

{ ==== For the other parts ==== }

const
  { Written by src/assets/text/script_tables.c. }
  { By place: where its letters start in Values. One more entry ends the last. }
  ValueStarts: TNumberTable = (0); [generated];
  ValueBytes = 1; [generated];

var
  ChosenLanguage: byte;
  { Each value ends with LetterEnd, or is LetterPassage and a passage's two bytes. None starts at 0. }
  Values: array[0..ValueBytes - 1] of byte;

implementation

function texts(const Path, Path1, Path2, Path3, Path4, Path5, Path6, Path7: string): text_script; begin end;

procedure set_language(Language: 0..7); inline;
begin
  ChosenLanguage := Language and 7;
end;

function ValueOf(Place: text_place): pbyte;
begin
  if StartsTexts then LeaveValue(ValueStarts[byte(Place)], ValueStarts[byte(Place) + 1]);
  Result := @Values[ValueStarts[byte(Place)]];
end;

procedure KeepNumerals(Place: text_place; IsNegative: boolean);
var
  Next: pbyte;
  At: byte;
begin
  Next := ValueOf(Place);
  if IsNegative then
  begin
    Next^ := LetterOfNumeral('-');
    inc(Next);
  end;
  At := 0;
  while (At < high(Numerals)) and (Numerals[At] = '0') do inc(At);
  for At := At to high(Numerals) do
  begin
    Next^ := LetterOfNumeral(Numerals[At]);
    inc(Next);
  end;
  Next^ := LetterEnd;
end;

procedure set_value(Place: text_place; Value: longint); inline;
begin
  SpellMagnitude(Value, 10);
  KeepNumerals(Place, Value < 0);
end;

procedure set_value(Place: text_place; const Value: string);
var
  Next: pbyte;
  At, Room: byte;
begin
  Next := ValueOf(Place);
  Room := byte(ValueStarts[byte(Place) + 1] - ValueStarts[byte(Place)] - 1);
  At := 0;
  while (At < length(Value)) and (Room <> 0) do
  begin
    Next^ := LetterOfString(@Value, At);
    inc(At, LetterBytes);
    inc(Next);
    dec(Room);
  end;
  Next^ := LetterEnd;
  if At < length(Value) then ReportLostText;
end;

procedure set_value(Place: text_place; Value: passage);
var
  Next: pbyte;
begin
  Next := ValueOf(Place);
  Next[0] := LetterPassage;
  Next[1] := lo(word(Value));
  Next[2] := hi(word(Value));
end;

end.
