{ A five-letter guessing game: marks a guess against the secret, and counts the words that still fit as a hint. }
program Guessing;
{$I ../port.inc}
const
  WordCount = 40;
type
  TWord = string[5];
const
  Words: array[0..WordCount - 1] of TWord = ('SWORD', 'STONE', 'STORM', 'GHOST', 'TORCH', 'TOWER', 'CROWN', 'CHEST',
    'MAGIC', 'QUEST', 'ARROW', 'ARMOR', 'SPELL', 'SLIME', 'SKULL', 'FLAME', 'FROST', 'RIVER', 'CLOUD', 'HEART',
    'LASER', 'ROBOT', 'ORBIT', 'COMET', 'PILOT', 'RADAR', 'SCORE', 'LEVEL', 'BONUS', 'START', 'PAUSE', 'RESET',
    'TIMER', 'POWER', 'SPEED', 'TRACK', 'MEDAL', 'APPLE', 'LEMON', 'MELON');
var
  Possible: array[0..WordCount - 1] of boolean;
  Keys: array['A'..'Z'] of byte;
  Game, Secret, Guess, Left, N: byte;
  Marks: word;
  C: char;

{ Two bits a letter, the last letter lowest: 2 in its place, 1 elsewhere in the word, 0 absent. }
function Judge(const Attempt, Answer: TWord): word;
var
  Taken: array[1..5] of boolean;
  I, J: byte;
begin
  for I := 1 to 5 do Taken[I] := Attempt[I] = Answer[I];
  Result := 0;
  for I := 1 to 5 do
  begin
    Result := Result shl 2;
    if Attempt[I] = Answer[I] then Inc(Result, 2)
    else
      for J := 1 to 5 do
        if not Taken[J] and (Answer[J] = Attempt[I]) then
        begin
          Taken[J] := true;
          Inc(Result);
          Break;
        end;
  end;
end;

procedure LightKeys(const Attempt: TWord; Bits: word);
var
  I: byte;
begin
  for I := 5 downto 1 do
  begin
    if Keys[Attempt[I]] <= Bits and 3 then Keys[Attempt[I]] := Bits and 3 + 1;
    Bits := Bits shr 2;
  end;
end;

procedure Submit;
var
  W: byte;
begin
  Marks := Judge(Words[Guess], Words[Secret]);
  LightKeys(Words[Guess], Marks);
  Left := 0;
  for W := 0 to WordCount - 1 do
    if Possible[W] then
      if Judge(Words[Guess], Words[W]) = Marks then Inc(Left) else Possible[W] := false;
end;

begin
  for Game := 1 to 8 do
  begin
    Secret := Rand mod WordCount;
    for N := 0 to WordCount - 1 do Possible[N] := true;
    for C := 'A' to 'Z' do Keys[C] := 0;
    repeat
      Guess := Rand mod WordCount;
      while not Possible[Guess] do Guess := (Guess + 1) mod WordCount;
      StartCount;
      Submit;
      StopCount;
      MixWord(Marks);
      Mix(Left);
    until Guess = Secret;
    for C := 'A' to 'Z' do Mix(Keys[C]);
  end;
  Finish;
end.
