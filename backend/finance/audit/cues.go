package audit

import "slices"

// cue is a set of roles that a word plays in a sentence, whatever the sentence is about.
type cue uint16

const (
	pays       cue = 1 << iota // money is sent somewhere
	completes                  // a debt or a goal comes to its end
	postpones                  // the sentence is about a later phase
	hedges                     // the sentence is about something other than the plan
	hurries                    // a debt is paid faster than it must be
	cuts                       // less is spent
	windfall                   // money comes from outside the budget, or a debt gets better terms
	lacks                      // money is short
	breaks                     // a clause ends
	refers                     // a pronoun
	namesMonth                 // the name of a month, whole or short
	filler                     // too common to tell one debt or goal from another
)

var cueWords = map[cue]string{
	pays: "pay,paying,put,puts,putting,send,sends,sending,save,saving,add,adding,contribute,contributing,invest," +
		"investing,move,transfer,direct,deposit,automate,throw,aside,go,goes,going,gets,keep,aim," +
		"start,open,gives,builds,reaches,clears,stay,follow,steer",
	completes: "gone,off,clear,cleared,clears,done,end,ends,finish,finished,finishes,ready,reach,reached,reaches," +
		"funded,full,free,paid,retire,have,hit,hits,complete,saved,repaid,zero",
	postpones: "once,after,afterward,afterwards,when,later,freed,frees,eventually,starting,beginning,redirect," +
		"redirected,roll,rolls,rolling,rolled,then,follows,finally,resume,shift,shifts,rises",
	hedges: "if,would,could,might,instead,otherwise,unless,rather,versus,vs,alternatively,option,suppose,whether," +
		"than,was,were,been,currently,already,alone,wanted,hoped,only,consider",
	hurries: "attack,tackle,accelerate,snowball,avalanche,early,faster,extra,spare,order,highest,smallest,second,last,next",
	cuts: "cut,cuts,cutting,trim,trims,trimmed,trimming,reduce,reduces,reduced,reducing,reduction,less,lower,lowers," +
		"lowered,lowering,pause,paused,pausing,cancel,cancels,canceled,cancelled,canceling,cancelling,drop,drops," +
		"dropped,dropping,cap,capped,cheaper,shrink,slash,tighten,downsize,renegotiate,suspend,scale,halve,squeeze," +
		"falls,switch,switching,down,hold,limit,stop,ends,find,fewer,ditch,shave,forgo,pare,curb,scrap,shrinks,halved",
	windfall: "bonus,bonuses,refund,refunds,windfall,inheritance,inherited,sale,sell,proceeds,rsu,rsus,vest," +
		"vests,severance,grant,commission,commissions,raise,raises,matures," +
		"refinance,refinancing,consolidate,consolidation",
	lacks:  "short,shortfall,gap,deficit,overspend,overspending",
	breaks: "and,but,while,so,then,plus,or",
	refers: "it,its,they,them,which,that,this,there,both",
	namesMonth: "jan,january,feb,february,mar,march,apr,april,may,jun,june,jul,july,aug,august,sep,sept,september," +
		"oct,october,nov,november,dec,december",
	filler: "the,for,your,our,with,from,want,year,years,month,months,monthly,like,credit,new,old,first,plan,account," +
		"balance,rate,high,low,interest,age,toward,towards,out,all,get,buy,build,start,one,two,three,six,per,cash," +
		"money,other,minimum,included,including,about,need,into,more,own,full,time,federal,private,replace,family",
}

func (ws words) cues() (all cue) {
	for i := range ws {
		all |= ws[i].cue
	}
	return all
}

// clause returns the bounds of the clause that holds the word at i.
func (ws words) clause(i int) (from, to int) {
	ends := func(w word) bool { return w.cue&breaks != 0 || w.text == "," }
	from = i
	for from > 0 && !ends(ws[from-1]) {
		from--
	}
	if length := slices.IndexFunc(ws[i:], ends); length >= 0 {
		return from, i + length
	}
	return from, len(ws)
}
