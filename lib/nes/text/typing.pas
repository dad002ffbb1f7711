{ Typing a text into a window: wrapping its words, and turning its pages. }
unit typing;
{$mode objfpc}

interface

uses controllers, facts, layers, reading, sound, updates, window_contents;

{ How many letters nes.say types in 60 frames. It starts at 60, and with 0 a page appears as fast as it can be sent. }
procedure set_text_speed(Letters: byte);

{ How far each line of a text or a menu is below the last: 1 tile, as at the start, or 2. }
procedure set_line_spacing(Tiles: 1..2);

{ Plays an effect as letters are typed, whenever no other is playing. }
procedure set_typing_sound(Track: audio_track);

{ ==== For the other parts ==== }

var
  Typist: (Resting, Clearing, Writing, Prompting, Turning);

{ Of the text that has been given. }
procedure StartTyping(Target: byte; WaitsAtEnd: boolean);
procedure StepTyping;

function IsDoubleSpaced: boolean;

implementation

const
  FramesInSecond = 60;
  PauseFrames = 30;
  TurningButtons = button_a or button_b or button_start;
  WidestLine = 30;

var
  Speed: byte = FramesInSecond;
  HasDoubleSpacing, IsSoundChosen: boolean;
  TypingSound: audio_track;

  Window, Left, Width, Height: byte;
  { Inside the frame and beside any portrait: where the next letter goes. }
  Column, Row: byte;
  { The next word, with any pauses in it; how much of it is typed; and the spaces that come before the rest. }
  NextWord: array[0..WidestLine + 1] of byte;
  WordSize, Typed, Spaces: byte;
  { The letter after it. }
  Ahead: byte;
  WaitsAtLastPage, IsHurried: boolean;
  { The press that led to the call must not count as one that hurries it. }
  IsFresh: boolean;
  { In 60ths of a letter. }
  Credit: byte;
  Clock: byte;

procedure set_text_speed(Letters: byte); inline;
begin
  Speed := Letters;
end;

procedure set_line_spacing(Tiles: 1..2); inline;
begin
  HasDoubleSpacing := Tiles > 1;
end;

function IsDoubleSpaced: boolean; inline;
begin
  Result := used(set_line_spacing) and HasDoubleSpacing;
end;

procedure set_typing_sound(Track: audio_track); inline;
begin
  TypingSound := Track;
  IsSoundChosen := true;
end;

procedure StartPage; noinline;
begin
  Column := 0;
  Row := 0;
  Clock := 0;
  IsHurried := false;
  if Contents[Window] = HoldsNothing then Typist := Writing else Typist := Clearing;
  Contents[Window] := HoldsText;
end;

procedure StartTyping(Target: byte; WaitsAtEnd: boolean);
begin
  Window := Target;
  Left := 1 + Indents[Window];
  Width := Widths[Window] - 1 - Left;
  Height := Heights[Window] - 2;
  WaitsAtLastPage := WaitsAtEnd;
  WordSize := 0;
  Typed := 0;
  Spaces := 0;
  IsFresh := true;
  StartReading(Given);
  Ahead := ReadLetter;
  StartPage;
end;

procedure ClearRows; inline;
begin
  while HasRoomForLine(Width) do
  begin
    ClearLine(Window, Left, Row + 1, Width);
    inc(Row);
    if Row < Height then continue;
    Row := 0;
    Typist := Writing;
    exit;
  end;
end;

{ ---- Words ---- }

{ As breaks_between, in src/assets/text/breaks.c. }
function BreaksBetween(Before, After, Length: byte): boolean; inline;
begin
  if (After >= FirstBreakingAfter) or (Before >= FirstBreakingBefore) and (Before < FirstBreakingAround) then
    exit(false);
  Result := (After >= FirstBreakingBefore) or (Before >= FirstBreakingAround) and (Before < FirstTrailing)
    and ((Before < FirstBreakingAfter) or (Length > 1));
end;

{ Returns its width. A word that is wider than the window is cut there. }
function ReadWord: byte; inline;
var
  Last: byte;
begin
  Result := 0;
  WordSize := 0;
  Typed := 0;
  Last := LetterSpace;
  repeat
    NextWord[WordSize] := Ahead;
    inc(WordSize);
    if Ahead <> LetterPause then
    begin
      Last := Ahead;
      inc(Result);
    end;
    Ahead := ReadLetter;
  until (WordSize > high(NextWord)) or (Ahead <> LetterPause)
    and ((Ahead <= LetterSpace) or (Result = Width) or BreaksBetween(Last, Ahead, Result));
end;

procedure BreakLine;
begin
  Column := 0;
  Spaces := 0;
  if Row < Height then inc(Row, 1 + ord(IsDoubleSpaced));
end;

{ Goes on until there is a letter to type on this line. False if the line or the page ends first. }
function FindLetter: boolean; inline;
var
  WordWidth: byte;
begin
  Result := false;
  while Typed = WordSize do
    case Ahead of
      LetterEnd:
        begin
          if WaitsAtLastPage then Typist := Prompting else Typist := Resting;
          exit;
        end;
      LetterNewPage:
        begin
          Typist := Prompting;
          exit;
        end;
      LetterNewLine:
        begin
          Ahead := ReadLetter;
          BreakLine;
          exit;
        end;
      LetterSpace:
        begin
          Ahead := ReadLetter;
          if Spaces < Width then inc(Spaces);
        end;
    else
      WordWidth := ReadWord;
      if byte(Column + Spaces + WordWidth) <= Width then break;
      Spaces := 0;
      if (Column = 0) or (WordWidth = 0) then break;
      BreakLine;
      exit;
    end;
  Result := (Row < Height) or (NextWord[Typed] = LetterPause);
  if not Result then Typist := Prompting;
end;

{ ---- A frame's work ---- }

function LettersDue: byte; inline;
var
  Sum: word;
begin
  if IsHurried or used(set_text_speed) and (Speed = 0) then exit(WidestLine);
  if not used(set_text_speed) then exit(1);
  Result := 0;
  Sum := Credit + Speed;
  while Sum >= FramesInSecond do
  begin
    dec(Sum, FramesInSecond);
    inc(Result);
  end;
  Credit := byte(Sum);
end;

{ A frame types on one line only. Clock counts down a pause. }
procedure TypeLetters; inline;
var
  Due, Made, FirstColumn, FirstRow, Letter: byte;
begin
  if IsHurried then Clock := 0;
  if Clock <> 0 then
  begin
    dec(Clock);
    exit;
  end;
  if not HasRoomForLine(1) then exit;
  Due := LettersDue;
  while (Due > 1) and (FreeCycles < 2 * RunCycles + Due * word(TileCycles)) do dec(Due);
  FirstColumn := Column;
  FirstRow := Row;
  Made := 0;
  while (Made < Due) and FindLetter do
  begin
    Letter := LetterSpace;
    if (Spaces <> 0) and (Row < Height) then
      dec(Spaces)
    else
    begin
      Letter := NextWord[Typed];
      inc(Typed);
    end;
    if Letter = LetterPause then
    begin
      Clock := PauseFrames;
      break;
    end;
    Line[Made] := TileOfLetter(Letter, Reader.Text.Font);
    inc(Made);
    inc(Column);
  end;
  if Made = 0 then exit;
  WriteLine(Window, Left + FirstColumn, FirstRow + 1, Made);
  if used(set_typing_sound) and IsSoundChosen and not sfx_playing then play_sfx(TypingSound);
end;

procedure ShowPrompt(Border: byte); noinline;
begin
  WriteTile(Window, Widths[Window] - 3, Height + 1, BorderTiles[Border]);
end;

{ Clock counts up, and the sign blinks with it. }
procedure Prompt; inline;
begin
  if Clock and 15 = 0 then
  begin
    if not HasRoomForLine(1) then exit;
    if Clock and 16 = 0 then ShowPrompt(MoreSign) else ShowPrompt(BottomBorder + 1);
  end;
  inc(Clock);
end;

procedure Turn; inline;
begin
  if not HasRoomForLine(1) then exit;
  ShowPrompt(BottomBorder + 1);
  Typist := Resting;
  if Typed = WordSize then
  begin
    if Ahead = LetterEnd then exit;
    Ahead := ReadLetter;
    Spaces := 0;
  end;
  StartPage;
end;

procedure StepTyping; noinline;
begin
  if not IsFresh and controller_pressed(1, TurningButtons) then
    if Typist = Prompting then Typist := Turning else IsHurried := true;
  IsFresh := false;
  BeginUpdate;
  if Typist = Turning then Turn;
  if Typist = Clearing then ClearRows;
  if Typist = Writing then TypeLetters else if Typist = Prompting then Prompt;
  EndUpdate;
end;

end.
