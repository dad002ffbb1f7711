{ Windows, dialogue and menus: the calls, and the order of their work.

  A call that starts with `start_` only notes a job. StepWindows does a frame's share of it, and the call without that
  word lets frames pass until it is done. Jobs run in this order: opening, saying, choosing, closing. So a call waits
  only for an earlier one of its own kind or of a later kind. }
unit windows;
{$mode objfpc}

interface

uses assets, facts, frames, layers, menus, reading, scripts, tiles, typing, unrolling, updates, view, window_contents;

{ ---- Windows and dialogue ---- }

const
  { For choose: B does nothing. }
  no_cancel = -128;

type
  { An item of a list in brackets. An array of strings of any size serves as one of these. }
  menu_item = string[95];

{ Opens a framed window over the picture and over any other windows, and waits until it is whole. It takes whole cells
  of 16 by 16 pixels: an odd edge moves out by a tile, and over a scrolled picture the window moves to the nearest cell.
  The camera and the scroll stand still until the last window closes. }
procedure open_window(X: 0..31; Y: 0..29; Width, Height: byte); [window(open)];

{ Closes the window that was opened last, and waits until what lay beneath it is back. }
procedure close_window; [window(close)];

{ Types a text in the current window, with its words wrapped, and waits for a button after each page. With no window
  open, it opens one at the bottom and closes it afterwards. }
procedure say(Text: passage); overload; [window(say), waits];
procedure say(const Text: string); overload; [window(say), waits];

{ The same, but it does not wait after the last page. Use it for the question above a menu. }
procedure ask(Text: passage); overload; [window(ask), waits];
procedure ask(const Text: string); overload; [window(ask), waits];

{ Shows a menu with the cursor on item First, waits for the player, and gives the item's number, from 0. B gives Cancel.
  A passage or a string has an item on each line. The menu fills the current window if that has nothing else in it, and
  otherwise opens a small one of its own. }
function choose(const Items: array of menu_item; Cancel: shortint = no_cancel; First: byte = 0): shortint;
  overload; [window(choose), waits, acts];
function choose(const Items: array of passage; Cancel: shortint = no_cancel; First: byte = 0): shortint;
  overload; [window(choose), waits, acts];
function choose(Items: passage; Cancel: shortint = no_cancel; First: byte = 0): shortint;
  overload; [window(choose), waits, acts];
function choose(const Items: string; Cancel: shortint = no_cancel; First: byte = 0): shortint;
  overload; [window(choose), waits, acts];

{ The forms that do not wait: the work goes on each time the program waits for a frame. Calls that are made in this
  order run one after another. A string or an array must be a constant or a global variable. }
procedure start_open_window(X: 0..31; Y: 0..29; Width, Height: byte); [window(open)];
procedure start_say(Text: passage); overload; [window(say)];
procedure start_say(const Text: string); overload; [window(say)];
procedure start_ask(Text: passage); overload; [window(ask)];
procedure start_ask(const Text: string); overload; [window(ask)];
procedure start_choose(const Items: array of menu_item; Cancel: shortint = no_cancel; First: byte = 0);
  overload; [window(choose)];
procedure start_choose(const Items: array of passage; Cancel: shortint = no_cancel; First: byte = 0);
  overload; [window(choose)];
procedure start_choose(Items: passage; Cancel: shortint = no_cancel; First: byte = 0); overload; [window(choose)];
procedure start_choose(const Items: string; Cancel: shortint = no_cancel; First: byte = 0); overload; [window(choose)];
procedure start_close_window; [window(close)];

{ Whether any of those has work left, or waits for the player. }
function window_busy: boolean; [per_frame];

{ What the last menu gave. While one is open, the item under its cursor. }
function choice: shortint; [per_frame];

{ How many windows are open. }
function window_count: byte;

{ Makes an open window the current one, until another is opened. The first that was opened is 1. }
procedure select_window(Number: byte); [window(select)];

{ Writes in the current window at once. X and Y count tiles from the top left inside its frame. }
procedure window_print(X: 0..31; Y: 0..29; Text: passage); overload; [window(print)];
procedure window_print(X: 0..31; Y: 0..29; const Text: string); overload; [window(print)];

{ As print_number, in the current window. }
procedure window_print_number(X: 0..31; Y: 0..29; Value: longint; Digits: 1..10); [window(digits)];

{ As draw_image, in the current window. An image needs cells of its own, so an even X or Y moves on by one. }
procedure window_draw_image(X: 0..31; Y: 0..29; Image: background_image); [window(image), shows(image)];

{ Draws an image at the left of the current window. From then on, what is said there stands to its right. }
procedure show_portrait(Image: background_image); [window(portrait), shows(image)];

{ Empties the current window, of its portrait too. }
procedure clear_window; [window(clear)];

{ The pixel of the screen at the top left inside the current window's frame, for sprites drawn with nes.in_window. }
function window_x: byte;
function window_y: byte;

{ Gives all windows a frame of your own, from a picture of 24 by 24 pixels. }
procedure set_window_frame(const Path: string); [window(frame), setup_only, before_run(E6705), once(E6705)];

{ ==== For the other parts ==== }

const
  { Written by src/compiler/nes/text/window_tables.c. }
  HasWindows = false; [generated];
  UsesWindowsBeforeRun = false; [generated];
  HasMenus = false; [generated];
  { A text or a menu may be under way while the program goes on. }
  StartsTexts = false; [generated];
  HasTyping = used(say, ask, start_say, start_ask);

var
  { The window that the calls act on, or 0 if none is open. }
  Current: byte;

{ At the end of a frame's work. }
procedure StepWindows;

{ For a new scene. }
procedure ForgetWindows;

{ Its window is refused if there is no room to keep what lies beneath. }
function BeginOpening(X, Y: integer; Width, Height: byte): boolean;

implementation

var
  ClosesWanted: byte;
  { Windows that the program has opened and that found no room. Their closing does nothing. }
  Refused: byte;
  { The top window was opened by nes.say or nes.ask, and closes after the next text or menu that waits for the player. }
  IsBorrowed: boolean;

function IsSayingNow: boolean; inline;
begin
  Result := HasTyping and (Typist <> Resting);
end;

function IsChoosingNow: boolean; inline;
begin
  Result := HasMenus and (MenuState <> NoMenu);
end;

function window_busy: boolean; noinline;
begin
  Result := HasWindows and ((Motion <> Still) or IsSayingNow or IsChoosingNow or (ClosesWanted <> 0));
end;

procedure AwaitWindows; noinline;
begin
  while window_busy do PassFrame;
end;

procedure AwaitClosing; noinline;
begin
  while (Motion = Closing) or (ClosesWanted <> 0) do PassFrame;
end;

procedure StepWindows; noinline;
begin
  if Motion = Still then
    if IsSayingNow then
      StepTyping
    else if IsChoosingNow then
      StepMenu
    else if ClosesWanted <> 0 then
    begin
      dec(ClosesWanted);
      Motion := Closing;
    end;
  if Motion <> Still then StepUnrolling;
  if Current > Depth then Current := Depth;
end;

procedure ForgetWindows;
begin
  Depth := 0;
  Current := 0;
  Motion := Still;
  ClosesWanted := 0;
  Refused := 0;
  IsBorrowed := false;
  if HasTyping then Typist := Resting;
  if HasMenus then MenuState := NoMenu;
  ReleaseView;
end;

function BeginOpening(X, Y: integer; Width, Height: byte): boolean;
begin
  Result := AddWindow(X, Y, Width, Height);
  if Result then StartUnrolling;
end;

procedure start_open_window(X: 0..31; Y: 0..29; Width, Height: byte); noinline;
begin
  AwaitWindows;
  AwaitStrips;
  IsBorrowed := false;
  if BeginOpening(8 * (X and $FE), 8 * (Y and $FE), WholeCells(X, Width), WholeCells(Y, Height)) then
    Current := Depth
  else
    inc(Refused);
end;

procedure open_window(X: 0..31; Y: 0..29; Width, Height: byte);
begin
  start_open_window(X, Y, Width, Height);
  AwaitWindows;
end;

{ The top window may be a menu's own, or on its way out. }
procedure start_close_window; noinline;
var
  Leaving: byte;
begin
  if not HasWindows then exit;
  IsBorrowed := false;
  Leaving := ClosesWanted + ord((Motion = Closing) or IsChoosingNow and HasOwnWindow);
  if Refused <> 0 then dec(Refused) else if Leaving < Depth then inc(ClosesWanted);
end;

procedure close_window;
begin
  start_close_window;
  AwaitWindows;
end;

function window_count: byte; inline;
begin
  Result := Depth;
end;

procedure select_window(Number: byte);
begin
  if (Number <> 0) and (Number <= Depth) then Current := Number;
end;

{ ---- Saying ---- }

{ A menu that only waits for the player lets a text be typed meanwhile. }
procedure AwaitTypist; noinline;
begin
  while IsSayingNow or IsChoosingNow and (MenuState <> Picking) do PassFrame;
  AwaitClosing;
end;

procedure SayGiven(WaitsAtEnd: boolean); noinline;
begin
  if Depth = 0 then
  begin
    AwaitStrips;
    IsBorrowed := BeginOpening(16, 160, 28, 8);
    Current := Depth;
  end;
  if Current = 0 then exit;
  StartTyping(Current, WaitsAtEnd);
  if IsBorrowed and WaitsAtEnd then start_close_window;
end;

procedure SayPassage(Text: passage; WaitsAtEnd: boolean);
begin
  AwaitTypist;
  GivePassage(Text);
  SayGiven(WaitsAtEnd);
end;

procedure SayString(const Text: string; WaitsAtEnd: boolean);
begin
  AwaitTypist;
  GiveString(@Text);
  SayGiven(WaitsAtEnd);
end;

procedure AwaitSaying; noinline;
begin
  while IsSayingNow do PassFrame;
  AwaitClosing;
end;

procedure start_say(Text: passage); inline; begin SayPassage(Text, true) end;
procedure start_say(const Text: string); inline; begin SayString(Text, true) end;
procedure start_ask(Text: passage); inline; begin SayPassage(Text, false) end;
procedure start_ask(const Text: string); inline; begin SayString(Text, false) end;

procedure say(Text: passage); begin start_say(Text); AwaitSaying end;
procedure say(const Text: string); begin start_say(Text); AwaitSaying end;
procedure ask(Text: passage); begin start_ask(Text); AwaitSaying end;
procedure ask(const Text: string); begin start_ask(Text); AwaitSaying end;

{ ---- Choosing ---- }

procedure AwaitMenu; noinline;
begin
  while IsChoosingNow do PassFrame;
  AwaitClosing;
end;

procedure ChooseGiven(Cancel: shortint; First: byte);
begin
  AwaitStrips;
  StartMenu(Cancel, First);
  if (Depth = 0) and not IsChoosingNow then ReleaseView;
  if IsBorrowed then start_close_window;
end;

{ The compiler calls these two for an array of strings of any one size. }
procedure StartStringMenu(const Items: array of menu_item; Cancel: shortint; First: byte; ItemBytes: word);
  [window(choose)];
begin
  AwaitMenu;
  GiveList(ListOfStrings, @Items[0], length(Items), ItemBytes);
  ChooseGiven(Cancel, First);
end;

function AwaitChoice: shortint;
begin
  AwaitMenu;
  Result := Picked;
end;

function StringMenu(const Items: array of menu_item; Cancel: shortint; First: byte; ItemBytes: word): shortint;
  [window(choose), waits, acts];
begin
  StartStringMenu(Items, Cancel, First, ItemBytes);
  Result := AwaitChoice;
end;

procedure start_choose(const Items: array of menu_item; Cancel: shortint; First: byte); inline;
begin
  StartStringMenu(Items, Cancel, First, sizeof(menu_item));
end;

procedure start_choose(const Items: array of passage; Cancel: shortint; First: byte);
begin
  AwaitMenu;
  GiveList(ListOfPassages, @Items[0], length(Items), sizeof(passage));
  ChooseGiven(Cancel, First);
end;

procedure start_choose(Items: passage; Cancel: shortint; First: byte);
begin
  AwaitMenu;
  GivePassage(Items);
  ChooseGiven(Cancel, First);
end;

procedure start_choose(const Items: string; Cancel: shortint; First: byte);
begin
  AwaitMenu;
  GiveString(@Items);
  ChooseGiven(Cancel, First);
end;

function choose(const Items: array of menu_item; Cancel: shortint; First: byte): shortint;
begin
  Result := StringMenu(Items, Cancel, First, sizeof(menu_item));
end;

function choose(const Items: array of passage; Cancel: shortint; First: byte): shortint;
begin
  start_choose(Items, Cancel, First);
  Result := AwaitChoice;
end;

function choose(Items: passage; Cancel: shortint; First: byte): shortint;
begin
  start_choose(Items, Cancel, First);
  Result := AwaitChoice;
end;

function choose(const Items: string; Cancel: shortint; First: byte): shortint;
begin
  start_choose(Items, Cancel, First);
  Result := AwaitChoice;
end;

function choice: shortint; inline;
begin
  Result := Picked;
end;

{ ---- Writing at once ---- }

{ Only the top window ever moves. }
function AwaitCurrent: boolean; noinline;
begin
  while (Motion <> Still) and (Current = Depth) do PassFrame;
  Result := Current <> 0;
  if not Result then ReportLostText;
end;

procedure window_print(X: 0..31; Y: 0..29; Text: passage);
begin
  if not AwaitCurrent then exit;
  GivePassage(Text);
  PrintGiven(Current, X, Y);
end;

procedure window_print(X: 0..31; Y: 0..29; const Text: string);
begin
  if not AwaitCurrent then exit;
  GiveString(@Text);
  PrintGiven(Current, X, Y);
end;

procedure window_print_number(X: 0..31; Y: 0..29; Value: longint; Digits: 1..10); inline;
begin
  if not AwaitCurrent then exit;
  SpellNumber(Value, Digits);
  PrintNumeralsIn(Current, X, Y, Digits);
end;

procedure window_draw_image(X: 0..31; Y: 0..29; Image: background_image);
begin
  if AwaitCurrent and DrawImageIn(Current, X, Y, byte(Image)) then Contents[Current] := HoldsText;
end;

procedure show_portrait(Image: background_image);
begin
  if AwaitCurrent then DrawPortraitIn(Current, byte(Image));
end;

procedure clear_window;
begin
  if (Current <> 0) and AwaitCurrent then EmptyWindow(Current);
end;

function window_x: byte; inline;
begin
  Result := byte(ScreenXs[Current] + 8);
end;

function window_y: byte; inline;
begin
  Result := byte(ScreenYs[Current] + 8);
end;

procedure set_window_frame(const Path: string); inline;
begin
end;

end.
